// validate.cjs SCHEMA DOCUMENT...: prints the faults of each JSON document, and exits with 1 if there are any.
const { readFileSync } = require("node:fs");
const Ajv = require("ajv/dist/2020");

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const [schema, ...documents] = process.argv.slice(2);
const ajv = new Ajv({ strict: false, unicodeRegExp: false });
require("ajv-formats")(ajv);
const isValid = ajv.compile(read(schema));
for (const path of documents) {
  if (isValid(read(path))) continue;
  console.log(path, JSON.stringify(isValid.errors));
  process.exitCode = 1;
}
