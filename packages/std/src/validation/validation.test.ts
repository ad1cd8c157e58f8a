import { PluginException, type Value } from "@cfg/plugin-sdk";
import { Float } from "@cfg/plugin-sdk/values";
import { expect, it } from "vitest";
import { validate } from "./index.js";

const UUID = "0b7e2c1a-55d4-4f0e-9a31-6c2d8e4f1a2b";
const dictOf = (parameters: Record<string, Value> | null) => parameters && new Map(Object.entries(parameters));

it.each<[name: string, parameters: Record<string, Value> | null, valid: Value[], invalid: Value[]]>([
  ["datetime.date", null, ["2032-02-29", "2031-07-04T00:00+01:00", "86400"], ["2031-02-29", "0000-01-01", "1", true]],
  ["datetime.time", null, ["08:15z", "08:15:30,5-0800", 3600], ["24:00", "08:15+02", "08:15.5", 86400]],
  ["datetime.datetime", null, ["2031-07-04_08:15", "1.5", "253402300799000"], ["2031-07-04T08", "253402300800000"]],
  ["datetime.timedelta", null, ["PT1H30M", "1 day, 01:00:00", 5], ["P", "1:00", "5"]],
  ["pydantic.AwareDatetime", null, ["2031-07-04T08:15Z"], ["2031-07-04T08:15"]],
  ["pydantic.PastDate", null, ["1999-12-31"], ["9999-01-01"]],
  ["ipaddress.IPv4Address", null, ["10.0.0.1", 1, true], ["::1", "web", -1, 2 ** 32, null]],
  ["ipaddress.IPv6Interface", null, ["::1/64", 2 ** 32], ["10.0.0.1/8", 2n ** 128n]],
  ["pydantic.IPvAnyNetwork", null, ["10.0.0.0/8", "fd00::/8"], ["10.0.0.1/8", "fd00::1/8"]],
  ["uuid.UUID", null, [`{${UUID}}`, `urn:uuid:${UUID}`], [`{${UUID.replaceAll("-", "")}}`, UUID.slice(1)]],
  ["pydantic.UUID4", null, [UUID], [UUID.replace("-4f", "-1f")]],
  [
    "pydantic.EmailStr",
    null,
    ["o'neil+x@bücher.example.org", "é@example.org", "Ops <ops@example.org>"],
    [".a@example.org", '"a"@example.org', "a@192.0.2.1", "a@-x.org", "a@example.org.", "a@x.test", "a b@example.org"],
  ],
  ["pydantic.NameEmail", null, ["<a@example.org>", '"Doe, J." <a@example.org>'], ["Doe, J. <a@example.org>"]],
  ["pydantic.AnyUrl", null, ["mailto:a@b.c", "http:x"], ["example.org", "http://h:99999"]],
  ["pydantic.HttpUrl", null, ["https://intranet"], ["ftp://a", `http://a/${"x".repeat(2083)}`]],
  ["pydantic.NonNegativeInt", null, [0, "1.0", true, new Float(2)], [-1, "1e3", 1.5, null]],
  ["pydantic.conint", { gt: 2n ** 64n, multiple_of: 2 }, [2n ** 64n + 2n], [2n ** 64n, 2n ** 64n + 1n]],
  ["pydantic.conint", { strict: true, le: null }, [1], [true, "1", new Float(1)]],
  ["pydantic.confloat", { multiple_of: 0.1, allow_inf_nan: false }, [0.3, "1"], [0.35, "inf"]],
  ["pydantic.condecimal", { max_digits: 4, decimal_places: 2 }, ["1.500", "-12.25", 0], [100, 0.001, "nan", true]],
  ["pydantic.constr", { regex: "[a-z]$" }, ["a", "a\n"], ["1a", 5]],
  ["pydantic.constr", { pattern: "[a-z$]$" }, ["1a", "$"], ["a\n"]],
  ["pydantic.constr", { strip_whitespace: true, min_length: 1, max_length: 1 }, [" 😀 "], [" "]],
  ["uuid.UUID", { version: 4 }, [], [UUID]],
  ["builtins.str", null, [], ["x"]],
])("%s with %o", (name, parameters, valid, invalid) => {
  expect([...valid, ...invalid].filter((value) => validate(name, value, dictOf(parameters)))).toEqual(valid);
});

it.each<[string, Record<string, Value> | null]>([
  ["pydantic.Colour", null],
  ["pydantic.conint", { above: 1 }],
  ["pydantic.conint", { gt: "x" }],
  ["pydantic.constr", { regex: "(" }],
])("refuses %s with %o", (name, parameters) => {
  expect(() => validate(name, "1", dictOf(parameters))).toThrow(PluginException);
});
