import { AsyncResource, createHook } from "node:async_hooks";

/** How long a host waits for work that a plugin started and did not await. */
const BACKGROUND_WAIT_MS = 2000;
const POLL_MS = 5;

/** The kinds of Node's async resources that end by themselves, and whose callbacks may still fail or report. */
const TRACKED =
  /^(?:Timeout|Immediate|PROCESSWRAP|TCPWRAP|TCPCONNECTWRAP|FSREQCALLBACK|FSREQPROMISE|FILEHANDLECLOSEREQ|GETADDRINFOREQWRAP|GETNAMEINFOREQWRAP|QUERYWRAP|PIPECONNECTWRAP|UDPSENDWRAP|WORKER|ZLIB)$/;
const OWN_WORK = "CFG_WORK";
/** The jobs of `node:crypto`, such as `HASHREQUEST`. */
const CRYPTO_JOB = /^(?!HTTP)\w+REQUEST$/;

// Taken now, because a test of a plugin may put fake timers in their place.
const { setImmediate, setTimeout } = globalThis;

interface NodeResource {
  hasRef?(): boolean | undefined;
  /** A timer's delay or period. Without it every timer would be waited for. */
  readonly _idleTimeout?: number;
  /** The input that zlib is at work on. */
  readonly buffer?: unknown;
  /** The callback of a crypto job that is not synchronous. */
  readonly ondone?: unknown;
}

interface Work<Starter> {
  readonly type: string;
  readonly resource: NodeResource;
  readonly starter: Starter;
}

/** Has a host wait for what cfg does on a plugin's behalf, by means that Node's resources do not show. */
export async function asBackgroundWork<Result>(action: () => Promise<Result>): Promise<Result> {
  const resource = new AsyncResource(OWN_WORK, { requireManualDestroy: true });
  try {
    return await action();
  } finally {
    resource.emitDestroy();
  }
}

/** The timers, requests, sockets and processes that plugin code has started, and that have yet to end. */
export class BackgroundWork<Starter> {
  readonly #started = new Map<number, Work<Starter>>();
  /** It slows every promise down, so it is enabled only once there is something to wait for. */
  readonly #endHook = createHook({ destroy: (id) => void this.#started.delete(id) });
  readonly #startHook = createHook({
    init: (id, type, _trigger, resource): void => {
      const starter = isTracked(type) ? this.currentStarter() : undefined;
      if (starter === undefined) return;
      this.#started.set(id, { type, resource, starter });
      this.#endHook.enable();
    },
  });

  /** @param currentStarter Says whose code is running, if it is code to follow. */
  constructor(private readonly currentStarter: () => Starter | undefined) {
    this.#startHook.enable();
  }

  /** Waits a short while for the work to end, and gives those whose work has not. It is then forgotten. */
  async finish(shouldStop: () => boolean): Promise<Set<Starter>> {
    const deadline = process.hrtime.bigint() + BigInt(BACKGROUND_WAIT_MS * 1e6);
    // Node reports a rejection that nobody handled only at the end of a turn of the event loop.
    await new Promise((resolve) => setImmediate(resolve));
    while (this.#unfinished().some(({ resource }) => canEndSoon(resource))) {
      if (shouldStop() || process.hrtime.bigint() > deadline) break;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }

    const starters = new Set(this.#unfinished().map(({ starter }) => starter));
    this.#started.clear();
    return starters;
  }

  stop(): void {
    this.#startHook.disable();
    this.#endHook.disable();
  }

  #unfinished(): Work<Starter>[] {
    return [...this.#started.values()].filter(({ type, resource }) => hasEndToWaitFor(type, resource));
  }
}

function isTracked(type: string): boolean {
  return type !== "PROMISE" && (type === OWN_WORK || TRACKED.test(type) || CRYPTO_JOB.test(type));
}

/**
 * Work that is `unref`ed has no end to wait for. Nor has a synchronous job or an idle stream, which last until they are
 * collected.
 */
function hasEndToWaitFor(type: string, resource: NodeResource): boolean {
  if (CRYPTO_JOB.test(type)) return resource.ondone !== undefined;
  if (type === "ZLIB") return Boolean(resource.buffer) && streamOf(resource)?.destroyed !== true;
  return resource.hasRef === undefined || resource.hasRef() === true;
}

/** A zlib handle keeps its input when that turns out to be faulty. Only its stream says that it is over. */
function streamOf(handle: NodeResource): { readonly destroyed?: boolean } | undefined {
  const owner = Object.getOwnPropertySymbols(handle).find(({ description }) => description === "owner_symbol");
  return owner && (Reflect.get(handle, owner) as { readonly destroyed?: boolean });
}

function canEndSoon({ _idleTimeout: delay = 0 }: NodeResource): boolean {
  return delay <= BACKGROUND_WAIT_MS;
}
