// Prints what the JSON and YAML language services of VS Code say of some files, as a JSON array with
// the messages for each file.
//
// Usage: node check.js SCHEMA FILE...
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { TextDocument } = require("vscode-languageserver-textdocument");
const json = require("vscode-json-languageservice");
const yaml = require("yaml-language-server");

const [schemaFile, ...files] = process.argv.slice(2);
const schemaText = fs.readFileSync(schemaFile, "utf8");
const schemas = [{ uri: pathToFileURL(schemaFile).href, fileMatch: ["*.json", "*.yaml"] }];

// Nothing is fetched: the one schema is the one that was named.
const options = {
  schemaRequestService: async (uri) => {
    if (uri !== schemas[0].uri) throw new Error(`${uri} is not the schema`);
    return schemaText;
  },
  workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).href },
};
const jsonService = json.getLanguageService(options);
jsonService.configure({ validate: true, schemas });
// The YAML service reports its own failures only here, and then shows no problem at all.
const telemetry = { send() {}, sendTrack() {}, sendError: (_, error) => { throw error; } };
const yamlService = yaml.getLanguageService({ ...options, telemetry });
yamlService.configure({ validate: true, schemas, customTags: [] });

// The services skip a pattern that does not compile, so each is compiled here.
JSON.parse(schemaText, (key, value) => {
  const isTable = key === "patternProperties";
  const patterns = isTable ? Object.keys(value) : key === "pattern" && typeof value === "string" ? [value] : [];
  for (const pattern of patterns) for (const flags of ["", "u"]) new RegExp(pattern, flags);
  return value;
});

async function messages(file) {
  const language = file.endsWith(".json") ? "json" : "yaml";
  const document = TextDocument.create(pathToFileURL(file).href, language, 1, fs.readFileSync(file, "utf8"));
  // These are the settings of VS Code for a `.json` file.
  const strict = { comments: "error", trailingCommas: "error" };
  const found =
    language === "json"
      ? await jsonService.doValidation(document, jsonService.parseJSONDocument(document), strict)
      : await yamlService.doValidation(document, false);
  // A deprecated key is struck through, which is no error.
  return found.filter((diagnostic) => !/deprecated/.test(diagnostic.message)).map((diagnostic) => diagnostic.message);
}

(async () => {
  const all = [];
  for (const file of files) all.push(await messages(file));
  console.log(JSON.stringify(all));
})();
