import { z } from 'zod';

// zod otherwise compiles validators with `new Function`, which the window's content policy forbids.
z.config({ jitless: true });

export { z };
