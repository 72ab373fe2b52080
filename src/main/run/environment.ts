import { arch, cpus, release, type } from 'node:os';
import type { Environment } from '../../shared/study/attempt.ts';
import { engineThreads } from '../engine/about.ts';
import { readManifest } from '../manifest.ts';

/** Put in by the build. */
declare const BUILD_COMMIT: string | null | undefined;

export function currentEnvironment(): Environment {
  const { version, dependencies } = readManifest();
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    reprise: version,
    commit: typeof BUILD_COMMIT === 'string' ? BUILD_COMMIT : null,
    node: process.versions.node,
    // Every dependency is pinned to one version, so these are the ones installed.
    libraries: dependencies,
    os: `${type()} ${release()} ${arch()}`,
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    threads: engineThreads(),
    locale,
    time_zone: timeZone ?? 'unknown',
  };
}
