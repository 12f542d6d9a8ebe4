// mcp_client.cjs CALLS PROGRAM [ARGUMENTS]: makes each call of the JSON list CALLS, and prints what the server said.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

async function main(calls, command, ...args) {
  const client = new Client({ name: "whycheck-tests", version: "1" });
  await client.connect(new StdioClientTransport({ command, args }));
  const said = { server: client.getServerVersion(), tools: (await client.listTools()).tools, results: [] };
  for (const [name, parameters, options] of JSON.parse(calls)) {
    const result = client.callTool({ name, arguments: parameters }, undefined, options).catch((error) => ({ thrown: error.code }));
    await client.ping({ timeout: 20000 });
    said.results.push(await result);
  }
  await client.close();
  console.log(JSON.stringify(said));
}

main(...process.argv.slice(2));
