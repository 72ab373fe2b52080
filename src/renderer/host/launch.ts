import { fragmentOf, type Launch, launchIn } from '../../shared/bridge.ts';

export const launch: Launch = launchIn(location.hash);

/** Keeps the open study in the address, so that a reload comes back to it. */
export function rememberStudy(open: string | null): void {
  history.replaceState(null, '', fragmentOf({ ...launch, open }));
}

// A browser does not reload when only the fragment of a pasted address differs.
addEventListener('hashchange', () => location.reload());
