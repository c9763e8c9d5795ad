import { parentPort } from 'node:worker_threads';
import { type ReviewJob, reviewWork } from './review-work.js';

parentPort?.on('message', async (job: ReviewJob) => parentPort?.postMessage(await reviewWork(job)));
