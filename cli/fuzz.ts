import type { Command } from 'commander';

export function addFuzzCommand(_program: Command): void {}
