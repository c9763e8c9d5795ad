export * from '../settings/write-whole.js';
