import type { Command } from 'commander';

export function addReportCommand(_program: Command): void {}
