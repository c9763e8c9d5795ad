// Discovery never changes a profile: it puts a new one in its place.
import type { Dialect } from '../client/dialect.js';
import type { Habits } from '../client/profile.js';
import type { Remote } from '../client/remote.js';

export function assumeDialect(remote: Remote, changes: Partial<Dialect>): void {
  remote.profile = { ...remote.profile, dialect: { ...remote.dialect, ...changes } };
}

export function assumeHabits(remote: Remote, changes: Partial<Habits>): void {
  remote.profile = { ...remote.profile, habits: { ...remote.habits, ...changes } };
}
