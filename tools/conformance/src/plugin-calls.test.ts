import { setTimeout } from "node:timers/promises";
import {
  allowReferences,
  codecOf,
  dataclass,
  entityOf,
  exact,
  finalizer,
  isReference,
  list,
  plugin,
  PluginException,
  Reference,
  reference,
  resource,
  t,
  tryRead,
  Unknown,
  UnknownException,
} from "@cfg/plugin-sdk";
import { compileModel, expectDiagnostics, expectNoDiagnostics, inlineModule } from "@cfg/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const RACKS = `
entity Rack:
    string name
end
entity Server:
    int watts
end
Rack.servers [0:] -- Server.rack [0:1]
Rack.spare [0:1] -- Server
implement Rack using std::none
implement Server using std::none
`;

function compileWith(plugins: Record<string, unknown>, main: string, model = RACKS, exportResources = false) {
  return compileModel({
    main: `import demo\n${main}`,
    modules: [inlineModule("demo", { model, plugins })],
    exportResources,
  });
}

async function variablesOf(...args: Parameters<typeof compileWith>) {
  const result = await compileWith(...args);
  expectNoDiagnostics(result);
  return (JSON.parse(result.json()) as { variables: Record<string, unknown> }).variables;
}

const UNKNOWN = 'std::get_env("NOT_SET")';

describe("values", () => {
  const same = plugin({ params: { value: "any" } }, ({ value }) => value);

  it("come back untouched as they were, in either view", async () => {
    const plugins = {
      same,
      exactly: plugin({ params: { value: exact("any") }, returns: exact("any") }, ({ value }) => value),
    };
    const value = `{"10": 2.0, "2": [${10n ** 30n}, ${UNKNOWN}], "__proto__": null}`;
    const result = await compileWith(plugins, `a = demo::same(${value})\nb = demo::exactly(${value})`);
    const json = `{"10":2.0,"2":[${10n ** 30n},{"$unknown":true}],"__proto__":null}`;
    expect(result.json()).toContain(`{"a":${json},"b":${json}}`);
  });

  it("are floats or ints by the declared type", async () => {
    const plugins = {
      fields: plugin({ returns: t.type({ ratio: t.float, count: t.int }) }, () => ({ ratio: 2, count: 2 })),
      floats: plugin({ returns: "dict[float[]]?" }, () => ({ all: [1, 1.5] })),
      either: plugin({ returns: t.union([t.float, t.int]) }, () => 2),
    };
    const result = await compileWith(plugins, "a = demo::fields() b = demo::floats() c = demo::either()");
    expect(result.json()).toContain('{"a":{"ratio":2.0,"count":2},"b":{"all":[1.0,1.5]},"c":2}');
  });

  it.each([
    ["a list", "[1]", (value: number[]) => value.push(2)],
    ["a dict", '{"a": 1}', (value: { a: number }) => (value.a = 2)],
  ])("cannot be changed: %s", async (_, literal, change) => {
    const mutate = plugin({ params: { value: "any" } }, ({ value }) => change(value as never));
    expectDiagnostics(await compileWith({ mutate }, `demo::mutate(${literal})`), [{ code: "plugin-crash", line: 2 }]);
  });

  it("are refused with the path to the wrong item", async () => {
    const plugins = {
      take: plugin({ params: { ports: "dict[int[]]" } }, () => null),
      pick: plugin({ params: { options: t.type({ mode: t.keyof({ fast: null }) }) } }, () => null),
      give: plugin({}, () => ({ items: [1, new Set()] })),
    };
    const refusals = {
      'demo::take({"web": [80, true]})': '`ports["web"][1]` of `demo::take` must be int, but it is the bool true',
      [`demo::take({"web": [${2n ** 53n}]})`]: "must be int, but it is the int 9007199254740992",
      'demo::pick({"mode": "slow"})': '`options["mode"]` of `demo::pick` must be "fast", but it is "slow"',
      "demo::give()": '`["items"][1]` of the result of `demo::give` must be a value of the model, but it is a Set',
    };
    for (const [call, message] of Object.entries(refusals)) {
      expect((await compileWith(plugins, call)).diagnostics.map((each) => each.message)).toEqual([
        expect.stringContaining(message),
      ]);
    }
  });

  it("with a cycle are refused", async () => {
    const cycle: unknown[] = [];
    cycle.push(cycle);
    expectDiagnostics(await compileWith({ cycle: plugin({}, () => cycle) }, "demo::cycle()"), [
      { code: "wrong-result", message: "cycle" },
    ]);
  });

  it("that the compiler accepts for a type string are accepted by its codec", async () => {
    const { type, literal } = fc.letrec<{ type: string; literal: string }>((tie) => ({
      type: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom("string", "int", "float", "number", "bool", "any", "list", "dict", "Rack", "std::port"),
        tie("type").chain((inner) => fc.constantFrom(`${inner}[]`, `dict[${inner}]`, inner.replace(/\??$/, "?"))),
      ),
      literal: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom('"a"', "1", "2.0", "0.5", "true", "null", 'demo::Rack(name="r")'),
        fc.array(tie("literal"), { maxLength: 2 }).map((items) => `[${items.join(", ")}]`),
        tie("literal").map((item) => `{"k": ${item}}`),
      ),
    }));
    let accepted = 0;
    await fc.assert(
      fc.asyncProperty(type, literal, async (text, value) => {
        const codec = codecOf(text as "any");
        const fits = plugin(
          { params: { value: text as "any" } },
          (args) => codec.is(args.value) && codec.decode(args.value)._tag === "Right",
        );
        const result = await compileWith({ fits }, `fits = demo::fits(${value})`);
        if (result.model === undefined) expectDiagnostics(result, [{ code: "wrong-type" }]);
        else expect(result.model.variables().fits).toBe(true);
        accepted += Number(result.model !== undefined);
      }),
      { seed: 5, numRuns: 300 },
    );
    expect(accepted).toBeGreaterThan(40);
  });
});

describe("an instance", () => {
  it("tells its entity, and gives undefined for an empty relation only on request", async () => {
    const look = plugin({ params: { rack: "Rack" } }, ({ rack }) => {
      expect(() => rack.spare).toThrow("is empty");
      expect(() => rack.nmae).toThrow(PluginException);
      return [entityOf(rack).name, entityOf(rack).isA("std::Entity"), tryRead(rack, "spare") ?? "none", { ...rack }];
    });
    expect((await variablesOf({ look }, 'a = demo::look(demo::Rack(name="r"))')).a).toEqual([
      "demo::Rack",
      true,
      "none",
      { name: "r" },
    ]);
  });

  it("signals an unknown, which the plugin may catch", async () => {
    const name = plugin({ params: { rack: "Rack", careful: "bool" } }, ({ rack, careful }) => {
      try {
        return rack.name;
      } catch (error) {
        if (careful && error instanceof UnknownException) return "unnamed";
        throw error;
      }
    });
    const main = `r = demo::Rack(name=${UNKNOWN}) a = demo::name(r, true) b = demo::name(r, false)`;
    expect(await variablesOf({ name }, main)).toMatchObject({ a: "unnamed", b: { $unknown: true } });
  });

  it("gives a reference only to a plugin that asks", async () => {
    const plugins = {
      peek: plugin({ params: { rack: "Rack" } }, ({ rack }) => rack.name),
      ask: plugin({ params: { rack: "Rack" } }, ({ rack }) => isReference(allowReferences(rack).name)),
    };
    const rack = 'demo::Rack(name=std::create_environment_reference("NAME"))';
    expect((await variablesOf(plugins, `a = demo::ask(${rack})`)).a).toBe(true);
    expectDiagnostics(await compileWith(plugins, `demo::peek(${rack})`), [
      { code: "plugin-error", message: "reference" },
    ]);
  });

  it.each(["sync", "async"])(
    "is walked in few attempts, however many open relations a %s plugin reads",
    async (kind) => {
      let attempts = 0;
      const total = (racks: readonly Record<string, unknown>[]) =>
        racks.reduce((sum, rack) => sum + (rack.servers as unknown[]).length, 0);
      const count = plugin({ params: { racks: "Rack[]" }, returns: "int" }, ({ racks }) => {
        attempts++;
        return kind === "sync" ? total(racks) : setTimeout(0).then(() => total(racks));
      });
      const main = 'a = demo::count([demo::Rack(name="r", servers=demo::Server(watts=1)) for i in std::sequence(200)])';
      expect((await variablesOf({ count }, main)).a).toBe(200);
      expect(attempts).toBeLessThan(3);
    },
  );
});

describe("async calls", () => {
  it("run side by side, and conclude in the order in which they started", async () => {
    let [running, most] = [0, 0];
    const slow = plugin({ params: { ms: "int" }, returns: "int" }, async ({ ms }) => {
      most = Math.max(most, ++running);
      await setTimeout(ms);
      running--;
      console.log(ms);
      return ms;
    });
    const result = await compileWith({ slow }, "for ms in [30, 1, 15]:\n demo::slow(ms)\nend");
    expect([result.output, most]).toEqual([["30", "1", "15"], 3]);
  });

  it("can be made by another plugin, which sees them as synchronous", async () => {
    let calls = 0;
    const plugins = {
      double: plugin({ params: { n: "int" }, returns: "int" }, ({ n }) => setTimeout(1, (calls++, n * 2))),
      twice: plugin({ params: { n: "int" } }, ({ n }, context) =>
        context.call("demo::double", [context.call("demo::double", [n])]),
      ),
    };
    expect([(await variablesOf(plugins, "a = demo::twice(3)")).a, calls]).toEqual([12, 2]);
  });

  it("are refused in a typedef", async () => {
    const later = plugin({ params: { n: "int" } }, () => Promise.resolve(true));
    const model = "typedef checked as int matching later(self)\nentity A:\n checked n = 1\nend";
    expectDiagnostics(await compileWith({ later }, "", model), [
      { code: "invalid-definition", message: "a plugin that waits" },
    ]);
  });
});

describe("the context", () => {
  it("gives the call's place and the variables there, and warns once", async () => {
    const where = plugin({}, (_, context) => {
      context.warn("mind this");
      return [
        context.location.line,
        context.namespace,
        context.variable("late") ?? null,
        context.variable("absent") ?? "absent",
      ];
    });
    const result = await compileWith({ where }, "a = demo::where()\nlate = 7");
    expect(result.model?.variables().a).toEqual([2, "__config__", 7, "absent"]);
    expectDiagnostics(result, [{ code: "plugin-warning", severity: "warning", line: 2 }]);
  });

  it("refuses a call whose program is not on the PATH", async () => {
    const run = plugin({ commands: ["no-such-program"] }, () => null);
    expectDiagnostics(await compileWith({ run }, "demo::run()"), [
      { code: "plugin-error", message: "no-such-program" },
    ]);
  });
});

describe("finalizers", () => {
  const failing = finalizer(() => Promise.reject(new Error("cannot close")));

  it("run in order, after a failure too, whose error stands", async () => {
    const ran: string[] = [];
    const plugins = {
      first: finalizer(() => void ran.push("first")),
      failing,
      open: plugin({}, (_, context) => {
        context.onFinish(() => void ran.push("second"));
        throw new PluginException("no luck");
      }),
    };
    expectDiagnostics(await compileWith(plugins, "demo::open()"), [{ code: "plugin-error", message: "no luck" }]);
    expect(ran).toEqual(["first", "second"]);
  });

  it("fail a compile that had not failed", async () => {
    expectDiagnostics(await compileWith({ failing }, ""), [
      { code: "plugin-crash", message: "Finalizer failed: cannot close" },
    ]);
  });
});

describe("dataclasses", () => {
  class Disk extends dataclass("Disk", { size: "float" }) {}
  class Ssd extends dataclass("Ssd", { size: "float", wear: "int" }) {}
  const DISK = "entity Disk extends std::Dataclass:\n float size\nend\nimplement Disk using std::none\n";
  const BOTH = `${DISK}entity Ssd extends Disk:\n int wear\nend\nimplement Ssd using std::none`;

  it("are converted inside lists, a child as its own class, and every returned one is a new instance", async () => {
    const echo = plugin({ params: { disks: list(Disk) } }, ({ disks }) => ({
      again: [...disks],
      ssd: disks.map((disk) => disk instanceof Ssd),
    }));
    const result = await compileWith(
      { Disk, Ssd, echo },
      "a = demo::echo([demo::Disk(size=1.0), demo::Ssd(size=2.0, wear=0)])",
      BOTH,
    );
    expect(result.model?.variables().a).toMatchObject({ ssd: [false, true] });
    expect(result.model?.instancesOf("demo::Disk")).toHaveLength(4);
  });

  it("may hold unknowns on the way out, but not on the way in", async () => {
    const plugins = {
      Disk,
      make: plugin({ returns: Disk }, () => new Disk({ size: new Unknown() })),
      take: plugin({ params: { disk: Disk } }, () => null),
    };
    expectNoDiagnostics(await compileWith(plugins, "demo::make()", DISK));
    expectDiagnostics(await compileWith(plugins, "demo::take(demo::make())", DISK), [
      { code: "plugin-error", message: "`size` is unknown" },
    ]);
  });

  it("become an instance of references when a reference to one is returned", async () => {
    const find = plugin(
      { returns: reference(Disk) },
      () => new Reference("demo::Lookup", "Disk", new Map([["id", 1]])),
    );
    expect((await variablesOf({ Disk, find }, "disk = demo::find()\nsize = disk.size", DISK)).size).toEqual({
      $reference: {
        type: "core::AttributeReference",
        args: { attribute_name: "size", reference: { $reference: { type: "demo::Lookup", args: { id: 1 } } } },
      },
    });
  });

  it.each([
    ["does not extend std::Dataclass", "entity Disk:\n float size\nend"],
    ["cannot have the implementation", `${DISK}implementation more for Disk:\nend\nimplement Disk using more`],
  ])("are refused if the entity %s", async (message, model) => {
    expectDiagnostics(await compileWith({ Disk }, "", model), [{ code: "dataclass-mismatch", message }]);
  });

  it("must have an entity to be named in a signature", async () => {
    const result = await compileWith({ make: plugin({ returns: Disk }, () => new Disk({ size: 1 })) }, "", "");
    expectDiagnostics(result, [{ code: "dataclass-mismatch" }]);
    expect(result.diagnostics[0]?.help).toContain("entity Disk extends std::Dataclass:\n    float size\nend");
  });
});

describe("a declaration", () => {
  it("with a type that the model lacks is refused on load, called or not", async () => {
    const result = await compileWith({ take: plugin({ params: { racks: "Rakc[]" } }, () => null) }, "");
    expect(result.diagnostics).toMatchObject([{ code: "invalid-plugin", help: "did you mean `Rack`?" }]);
  });

  it("of a resource exports its entity's instances, with paths, computed fields and references", async () => {
    const plugins = {
      server: resource({
        entity: "Server",
        agent: "rack.name",
        id: "watts",
        fields: ["watts"],
        computed: { env: () => ({ keys: [new Reference("std::Environment", "string", new Map([["name", "KEY"]]))] }) },
        when: ({ watts }) => watts !== 0,
      }),
    };
    const main = 'demo::Rack(name="r", servers=[demo::Server(watts=0), demo::Server(watts=5)])';
    const result = await compileWith(plugins, main, RACKS, true);
    expect(JSON.parse(result.resources!)).toMatchObject([
      {
        id: "demo::Server[r,watts=5],v=0",
        env: { keys: [null] },
        mutators: [{ args: [{}, {}, { value: "env.'keys'[0]" }] }],
      },
    ]);
  });
});

describe("a slip in a plugin", () => {
  it("is shown when what it throws is no Error", async () => {
    const odd = plugin({}, () => {
      throw Object.assign(Object.create(null) as Error, { status: 503 });
    });
    expectDiagnostics(await compileWith({ odd }, "demo::odd()"), [{ code: "plugin-crash", message: "status: 503" }]);
  });

  it("is refused when it reads an attribute in camel case", async () => {
    const user = plugin({ params: { host: "any" } }, ({ host }) => (host as { remoteUser: string }).remoteUser);
    const result = await compileWith({ user }, 'demo::user(std::Host(name="a", os=std::linux))');
    expectDiagnostics(result, [{ code: "plugin-error", message: "no attribute or relation `remoteUser`" }]);
  });

  it("is named with the path when a dataclass value breaks a typedef", async () => {
    class Listener extends dataclass("Listener", { port: "int" }) {}
    const open = plugin({ returns: list(Listener) }, () => [new Listener({ port: 70000 })]);
    const model = "entity Listener extends std::Dataclass:\n  std::port port\nend\nimplement Listener using std::none";
    expectDiagnostics(await compileWith({ Listener, open }, "demo::open()", model), [
      { code: "wrong-result", message: '`[0]["port"]` of the result of `demo::open`' },
    ]);
  });

  it("is not blamed on the model when an int has lost digits", async () => {
    const { diagnostics } = await compileWith({ big: plugin({ returns: "int" }, () => 2 ** 60) }, "demo::big()");
    expect(diagnostics[0]?.help).toContain("return a bigint");
  });
});

it("does not start a plugin that walks the model again for each slot that is closed on a guess", async () => {
  let attempts = 0;
  const total = plugin({ params: { racks: "Rack[]" }, returns: "int" }, ({ racks }) => {
    attempts++;
    return racks.reduce((sum, rack) => sum + (rack.servers as unknown[]).length, 0);
  });
  const main = `
    racks = [demo::Rack(name="r", servers=demo::Server(watts=1)) for i in std::sequence(200)]
    total = demo::total(racks)
    for rack in racks:
        if std::count(rack.requires) > 0:
            for other in racks:
                other.servers += demo::Server(watts=2)
                other.requires += rack
            end
        end
    end`;
  expect(await variablesOf({ total }, main)).toMatchObject({ total: 200 });
  expect(attempts).toBeLessThan(20);
});

it("checks and converts a long list once for each parameter, however often it is passed", async () => {
  let checks = 0;
  const views = new Set<unknown>();
  const counted = plugin({ params: { value: "int" }, returns: "bool" }, () => ++checks > 0);
  const [one, other] = (["checked[]", "int[]"] as const).map((type) =>
    plugin({ params: { items: type } }, ({ items }) => views.add(items).size),
  );
  const main = "all = std::sequence(50)\nfor i in all:\n  demo::one(all)\n  demo::other(all)\nend";
  await variablesOf({ counted, one, other }, main, "typedef checked as int matching counted(self)");
  expect([checks, views.size]).toEqual([50, 2]);
});

describe("a pure plugin", () => {
  const TYPEDEF = `typedef checked as int matching demo::check(self, 0) == true
entity A:
    checked n
end
implement A using std::none`;

  it.each([
    [true, 2],
    [false, 3],
  ])("with `pure: %s` is called %i times for two values, directly and in a typedef", async (pure, expected) => {
    const calls = { direct: 0, inTypedef: 0 };
    const plugins = {
      twice: plugin({ params: { n: "int" }, pure }, ({ n }) => (calls.direct++, [n, n])),
      check: plugin({ params: { n: "int", least: "int" }, pure }, ({ n, least }) => (calls.inTypedef++, n > least)),
    };
    const main = "all = [demo::twice(n) for n in [1, 2, 1]]\nfor n in [1, 2, 1]:\n  demo::A(n=n)\nend";

    expect(await variablesOf(plugins, main, TYPEDEF)).toEqual({ all: [1, 1, 2, 2, 1, 1] });
    expect(calls).toEqual({ direct: expected, inTypedef: expected });
  });

  it("is called each time if it uses the place of its call, prints, or calls another", async () => {
    let count = 0;
    const signature = { params: { n: "int" }, pure: true } as const;
    const plugins = {
      next: plugin({}, () => ++count),
      line: plugin(signature, (_, context) => context.location.line),
      item: plugin(signature, (_, context) => context.variable("i")),
      nested: plugin(signature, (_, context) => context.call("demo::next", [])),
      log: plugin(signature, ({ n }) => (console.log("logged"), n)),
    };
    const main = `a = [[demo::item(0), demo::nested(0), demo::log(0)] for i in [7, 8]]
      b = demo::line(0)
      c = demo::line(0)`;
    const result = await compileWith(plugins, main);

    expect(result.model?.variables()).toEqual({ a: [7, 1, 0, 8, 2, 0], b: 3, c: 4 });
    expect(result.output).toEqual(["logged", "logged"]);
  });

  it("is called once for a list that is passed again, and anew for a long text", async () => {
    const seen: unknown[] = [];
    const size = plugin({ params: { of: "any" }, pure: true }, ({ of }) => (seen.push(of), (of as string).length));
    const main = `one = [1]
      two = [1, 2]
      text = "${"x".repeat(300)}"
      all = [demo::size(one), demo::size(two), demo::size(one), demo::size(text), demo::size(text)]`;

    expect(await variablesOf({ size }, main)).toMatchObject({ all: [1, 2, 1, 300, 300] });
    expect(seen).toHaveLength(4);
  });

  it("is refused in a typedef if it is async, also for a value that it has answered", async () => {
    const check = plugin({ params: { n: "int" }, pure: true }, ({ n }) => Promise.resolve(n > 0));
    const result = await compileWith({ check }, "if demo::check(1):\n  demo::A(n=1)\nend", TYPEDEF.replace(", 0", ""));

    expect(result.diagnostics.map(({ code }) => code)).toEqual(["invalid-definition"]);
  });

  it("gives a new instance at each call", async () => {
    class Disk extends dataclass("Disk", { size: "int" }) {}
    const make = plugin({ params: { size: "int" }, returns: Disk, pure: true }, ({ size }) => new Disk({ size }));
    const model = "entity Disk extends std::Dataclass:\n int size\nend\nimplement Disk using std::none";
    const result = await compileWith({ Disk, make }, "demo::make(1)\ndemo::make(1)", model);

    expect(result.model?.instancesOf("demo::Disk")).toHaveLength(2);
  });
});

it("a plugin in a typedef is asked about each value anew", async () => {
  const seen = new Set<string>();
  const is_new = plugin({ params: { name: "string" }, returns: "bool" }, ({ name }) => seen.size < seen.add(name).size);
  const model = `typedef fresh as string matching demo::is_new(self) == true
entity A:
    fresh name
end
implement A using std::none`;
  const result = await compileWith({ is_new }, 'demo::A(name="x")\ndemo::A(name="x")', model);
  expectDiagnostics(result, [{ code: "wrong-type", message: "must be demo::fresh" }]);
});

it("a result that answers every key is a dict like any other", async () => {
  const lenient = plugin({ returns: "dict" }, () => new Proxy({ a: 1 }, { get: (_, key) => (key === "a" ? 1 : null) }));
  expect(await variablesOf({ lenient }, "x = demo::lenient()")).toEqual({ x: { a: 1 } });
});
