"""`whycheck mcp`, through the official TypeScript SDK's client and as raw lines."""
import json

from harness import WHYCHECK, Case, needs_lit, needs_node
from suites import TESTS, is_alive, sleeper, suite_of, wait_until


@needs_lit
@needs_node
class OfficialClient(Case):
    def session(self, *calls, flags=()):
        done = self.node("mcp_client.cjs", json.dumps(calls), WHYCHECK, "mcp", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def results(self, *calls, **more):
        results = self.session(*calls, **more)["results"]
        for result in results:
            if "thrown" not in result:
                self.assertEqual(json.loads(result["content"][0]["text"]), result["structuredContent"])
                self.assertEqual(result["isError"], "error" in result["structuredContent"])
        return [result.get("structuredContent", result) for result in results]

    def test_it_lists_its_tools(self):
        said = self.session()
        self.assertEqual((said["server"]["name"], [tool["name"] for tool in said["tools"]]), ("whycheck", ["run", "rerun-failed", "review", "explain", "accept", "audit-changes", "lint"]))

    def test_the_tools_give_the_commands_json(self):
        self.write(**suite_of("pass", "pitfall"), **{"-c": "A: a\nA-NEXT: b\n"})
        run, again, explained = self.results(["run", {"paths": ["."], "folder": "s", "jobs": 2, "lit_args": ["-v"]}], ["rerun-failed", {"folder": "s"}],
                                             ["explain", {"check_file": "-c", "input": "a\na\nb\n", "flags": ["--check-prefix", "A"]}])
        self.assertEqual((run["counts"], again["counts"], again["failures"][0]["pitfall"]), ({"PASS": 1, "FAIL": 1}, {"FAIL": 1}, True))
        self.assertEqual(explained, json.loads(self.call(WHYCHECK, "explain", "./-c", "--check-prefix=A", "--format=json", stdin="a\na\nb\n").stdout))

    def test_review_accept_and_lint(self):
        test = "# RUN: echo add r1, 4 | FileCheck %s\n# CHECK: add r1, 2\n# CHECK-NOT sub\n"
        self.write(**{"t.test": test})
        _, shown, patch, lint, done = self.results(["run", {"paths": ["."]}], ["review", {"diff": True, "force": False}], ["accept", {"check_file": "t.test", "input": "add r1, 4\n"}],
                                                   ["lint", {"paths": ["."]}], ["review", {"accept": "1"}])
        self.assertEqual((shown["files"][0]["written"], shown["files"][0]["patch"], patch["written"]), (False, patch["patch"], False))
        self.assertEqual(([each["rule"] for each in lint["findings"]], done["counts"], done["failures"]), (["missing-colon"], {"PASS": 1}, []))

    def test_errors_have_a_code_and_a_hint(self):
        self.write(check="CHECK: {{(}}\n")
        *errors, unknown = self.results(["rerun-failed", {}], ["run", {"paths": ["absent"]}], ["run", {"paths": ["."], "folder": "absent"}], ["run", {}], ["run", {"paths": "."}],
                                        ["explain", {"check_file": "check"}], ["explain", {"check_file": "check", "input": "a"}], ["update", {}])
        self.assertEqual([each["error"]["code"] for each in errors], ["no-earlier-run", "no-such-path", "no-such-path", "usage", "usage", "usage", "syntax"])
        self.assertTrue(all(each["error"]["hint"] for each in errors))
        self.assertEqual(unknown, {"thrown": -32602})

    def test_results_are_capped(self):
        self.write(**{f"s/{n}.test": TESTS["mismatch"][0] for n in range(12)})
        (said,) = self.results(["run", {"paths": ["s"]}], flags=["--max-result=4000"])
        self.assertLessEqual(len(json.dumps(said, separators=(",", ":"))), 4000)
        self.assertEqual((said["truncated"], said["counts"], len(said["failures"]) + said["failures_omitted"]), (True, {"FAIL": 12}, 12))
        self.assertEqual(said["failures"][0]["checks"][0]["verdict"], "mismatch")

    def test_a_time_out_and_a_cancellation_end_the_tests(self):
        self.write(**{"a.test": sleeper(self.folder / "a"), "b.test": sleeper(self.folder / "b")})
        late, cancelled = self.results(["run", {"paths": ["a.test"], "timeout": 3}], ["run", {"paths": ["b.test"]}, {"timeout": 3000}])
        self.assertEqual((late["error"]["code"], cancelled), ("timeout", {"thrown": -32001}))
        wait_until(lambda: not any(is_alive(self.folder / name) for name in "ab"))


class RawLines(Case):
    def test_bad_messages_get_errors_and_the_server_goes_on(self):
        lines = ["{", "", "[]", "[" * 100000, '{"id":1,"method":"nope"}', '{"id":2,"method":"tools/call","params":7}', '{"method":"notifications/other"}',
                 '{"id":"x","method":"initialize","params":{"protocolVersion":"2024-11-05"}}\r', '{"id":4,"method":"initialize","params":{"protocolVersion":"1"}}']
        done = self.call(WHYCHECK, "mcp", stdin="\n".join(lines))
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([(reply.get("id", "none"), reply["error"]["code"] if "error" in reply else reply["result"]["protocolVersion"]) for reply in replies],
                         [("none", -32700), ("none", -32600), ("none", -32700), (1, -32601), (2, -32602), ("x", "2024-11-05"), (4, "2025-11-25")])
        self.assertEqual(done.returncode, 0)

    def test_the_version_without_initialize(self):
        def ask(method, version="2026-07-28", capabilities=True, **parameters):
            meta = {"io.modelcontextprotocol/protocolVersion": version} | ({"io.modelcontextprotocol/clientCapabilities": {}} if capabilities else {})
            reply = json.loads(self.call(WHYCHECK, "mcp", stdin=json.dumps({"id": 1, "method": method, "params": {"_meta": meta, **parameters}})).stdout)
            return reply.get("result") or reply["error"]

        results = [ask("server/discover"), ask("tools/list"), ask("tools/call", name="lint", arguments={"paths": ["."]})]
        self.assertEqual([(each["resultType"], "ttlMs" in each) for each in results], [("complete", True), ("complete", True), ("complete", False)])
        self.assertEqual(ask("tools/list", "1999-01-01")["data"], {"requested": "1999-01-01", "supported": results[0]["supportedVersions"]})
        self.assertEqual([each["code"] for each in (ask("tools/list", "1999-01-01"), ask("tools/list", capabilities=False), ask("ping"))], [-32022, -32602, -32601])

    def test_a_batch_gets_one_array(self):
        self.write(t="CHECK-NOT x\n")
        call = {"id": 1, "method": "tools/call", "params": {"name": "lint", "arguments": {"paths": ["t"]}}}
        batches = [[call, {"id": 2, "method": "ping"}, {"method": "notifications/other"}, {"id": None, "method": "ping"}], [{"method": "notifications/other"}]]
        (line,) = self.call(WHYCHECK, "mcp", stdin="\n".join(map(json.dumps, batches))).stdout.splitlines()
        self.assertEqual({reply.get("id", "none"): "result" in reply for reply in json.loads(line)}, {1: True, 2: True, "none": False})
