#include "cli/mcp/tools.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "os/process.hpp"

namespace cli::mcp {
namespace {

using Words = std::vector<std::string>;

struct Parameter {
  enum class Type : std::uint8_t { Text, Texts, Count, Seconds, Switch };

  std::string_view name;
  Type type;
  std::string_view description;
  std::string_view flag;  ///< The flag that passes the value on. Empty if the parameter is handled specially.
  bool is_required = false;
};

struct Tool {
  std::string_view name;
  std::string_view description;
  Words words;
  std::vector<Parameter> parameters;
};

std::vector<Tool> tools() {
  using enum Parameter::Type;
  const Parameter filter{"filter", Text, "Run only the tests whose lit names this regex matches.", "--filter="};
  const Parameter jobs{"jobs", Count, "How many tests to run at once.", "-j="};
  const Parameter lit{"lit", Text, "The lit program, if not the one on PATH.", "--lit="};
  const Parameter folder{"folder", Text, "The folder to work in, which paths start from. By default, the server's."};
  const Parameter timeout{"timeout", Seconds, "Seconds after which to give up, if fewer than the server allows."};
  const Parameter some_paths{"paths", Texts, "Only the failures in these files and folders."};
  const Parameter force{"force", Switch,
                        "Also give up a violated NOT, a function that is gone, or a hand-written check.", "--force"};
  const Parameter check_file{"check_file", Text, "The file with the CHECK lines.", "", true};
  const Parameter input_file{"input_file", Text, "The file with the output to check.", "--input-file="};
  const Parameter input{"input", Text, "The output to check, as text."};
  const Parameter old_input_file{
      "old_input_file", Text,
      "A file with an earlier output on which the checks pass, so that the diff need not guess.", "--old-input="};
  const Parameter flags{"flags", Texts, "FileCheck's flags, such as --check-prefix=FAST."};
  return {
      {"run",
       "Runs lit tests, and explains each FileCheck failure: a `pitfall` is the fault of the checks, and a "
       "`mismatch` comes with the lines that differ. It executes the tests' RUN lines.",
       {"run"},
       {{"paths", Texts, "Test files and folders.", "", true},
        filter,
        jobs,
        lit,
        {"lit_args", Texts, "More arguments for lit."},
        folder,
        timeout}},
      {"rerun-failed",
       "Runs again only the tests that are listed as failing in this folder.",
       {"run", "--failed"},
       {some_paths, filter, jobs, folder, timeout}},
      {"review",
       "Sorts the listed failures by cause, and rewrites the checks of those in `accept` to follow the output. Without "
       "`accept` it only lists the causes. Accept a cause only if the new output is right. It executes the tests' RUN "
       "lines.",
       {"review"},
       {some_paths,
        {"accept", Text, "`all`, or the numbers of causes, such as `1,3`.", "--accept="},
        {"diff", Switch, "Return the patch, and write nothing.", "--diff"},
        force,
        jobs,
        folder,
        timeout}},
      {"explain",
       "Says why FileCheck fails on one check file and one input. Give the input as `input_file` or as `input`.",
       {"explain"},
       {check_file, input_file, input, old_input_file, flags, folder, timeout}},
      {"accept",
       "Returns a patch that makes one check file follow one input. Give the input as `input_file` or as `input`.",
       {"accept"},
       {check_file,
        input_file,
        input,
        old_input_file,
        flags,
        {"write", Switch, "Also change the check file.", "--write"},
        force,
        folder,
        timeout}},
      {"audit-changes",
       "Runs the tests that have changed since a git revision, and reports each wrong output that the new checks pass "
       "and the old ones caught. Use it after editing checks. It executes the tests' RUN lines.",
       {"run", "--audit"},
       {{"since", Text, "The revision, such as `main` or `HEAD`.", "--changed=", true},
        {"paths", Texts, "Only the changed tests in these files and folders."},
        jobs,
        lit,
        folder,
        timeout}},
      {"lint",
       "Finds checks that never run or cannot fail. It reads the tests, and runs nothing.",
       {"lint"},
       {{"paths", Texts, "Test files and folders.", "", true}, folder, timeout}}};
}

Json schema_of(const Parameter& parameter) {
  switch (parameter.type) {
    case Parameter::Type::Text: return {{"type", "string"}};
    case Parameter::Type::Texts: return {{"type", "array"}, {"items", {{"type", "string"}}}};
    case Parameter::Type::Switch: return {{"type", "boolean"}};
    case Parameter::Type::Count: return {{"type", "integer"}, {"minimum", 1}};
    default: return {{"type", "number"}, {"exclusiveMinimum", 0}};
  }
}

bool fits(const Json& value, const Parameter& parameter) {
  const auto is_word = [](const Json& each) {
    return each.is_string() && each.get<std::string>().find('\0') == std::string::npos;
  };
  switch (parameter.type) {
    case Parameter::Type::Text: return parameter.name == "input" ? value.is_string() : is_word(value);
    case Parameter::Type::Texts: return value.is_array() && std::all_of(value.begin(), value.end(), is_word);
    case Parameter::Type::Switch: return value.is_boolean();
    case Parameter::Type::Count: return value.is_number_unsigned() && value > 0;
    default: return value.is_number() && value > 0;
  }
}

/// What is wrong with `arguments`, or an empty string if they suit the tool.
std::string complaint_about(const Json& arguments, const Tool& tool) {
  if (!arguments.is_object()) return "the arguments must be an object";
  for (const auto& [name, value] : arguments.items()) {
    const auto parameter = std::ranges::find(tool.parameters, name, &Parameter::name);
    if (parameter == tool.parameters.end()) return fmt::format("there is no argument `{}`", name);
    if (!fits(value, *parameter)) return fmt::format("`{}` must be {}", name, schema_of(*parameter).dump());
  }
  for (const Parameter& parameter : tool.parameters) {
    if (parameter.is_required && !arguments.contains(parameter.name))
      return fmt::format("`{}` is missing", parameter.name);
  }
  return arguments.contains("check_file") && arguments.contains("input") == arguments.contains("input_file")
             ? "give either `input` or `input_file`"
             : "";
}

Words words_for(const std::string& program, const Tool& tool, const Json& arguments) {
  Words words{program};
  const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
  const auto add_path = [&](const std::string& path) {
    words.push_back(path.starts_with('-') || path.starts_with('@') ? "./" + path : path);
  };
  add(tool.words);
  words.emplace_back("--format=json");
  for (const Parameter& parameter : tool.parameters) {
    const auto value = arguments.find(parameter.name);
    if (parameter.flag.empty() || value == arguments.end() || *value == false) continue;
    words.emplace_back(parameter.flag);
    if (!value->is_boolean()) words.back() += value->is_string() ? value->get<std::string>() : value->dump();
  }
  std::ranges::for_each(arguments.value("paths", Words{}), add_path);
  if (arguments.contains("check_file")) add_path(arguments["check_file"]);
  add(arguments.value("flags", Words{}));
  if (arguments.contains("lit_args")) add({"--"});
  add(arguments.value("lit_args", Words{}));
  return words;
}

Json error_of(std::string_view code, const std::string& message, std::string_view hint) {
  return {{"schema", 1}, {"error", {{"code", code}, {"message", message}, {"hint", hint}}}};
}

/// Keeps the first items of each list and the start of each text. A list `x` that is cut gets an `x_omitted` beside it.
void cut(Json& value, std::size_t most_items, std::size_t most_bytes) {
  if (value.is_string() && value.get_ref<const std::string&>().size() > most_bytes)
    value = value.get<std::string>().substr(0, most_bytes) + "...";
  if (!value.is_structured()) return;
  Json omitted = Json::object();
  for (auto entry = value.begin(); entry != value.end(); ++entry) {
    if (value.is_object() && entry->is_array() && entry->size() > most_items) {
      omitted[entry.key() + "_omitted"] = entry->size() - most_items;
      entry->erase(entry->begin() + static_cast<std::ptrdiff_t>(most_items), entry->end());
    }
    cut(*entry, most_items, most_bytes);
  }
  if (!omitted.empty()) value.update(omitted);
}

/// Cuts a result down towards `most_bytes`. It first shortens the lists and texts within each failure, and only then
/// drops whole failures.
Json capped(const Json& whole, std::size_t most_bytes) {
  constexpr std::size_t bytes_per_item = 200;
  const std::size_t failures = whole.contains("failures") ? whole["failures"].size() : 0;
  Json result = whole;
  for (std::size_t items = 64, kept = failures; report::json::text_of(result).size() > most_bytes && items > 0;
       (items > 2 || kept <= 1 ? items : kept) /= 2) {
    result = whole;
    Json list = failures > 0 ? std::exchange(result["failures"], Json::array()) : Json::array();
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(kept), list.end());
    for (Json* part : {&result, &list}) cut(*part, items - 1, items * bytes_per_item);
    if (failures > 0) result["failures"] = std::move(list);
    if (kept < failures) result["failures_omitted"] = failures - kept;
    result["truncated"] = true;
  }
  return result;
}

Json run_tool(const std::string& program, const Tool& tool, const Json& arguments, const Limits& limits,
              const std::function<bool()>& is_cancelled) {
  using Clock = std::chrono::steady_clock;
  if (const std::string complaint = complaint_about(arguments, tool); !complaint.empty())
    return error_of("usage", complaint, "`tools/list` gives the arguments of each tool.");
  const std::chrono::duration<double> timeout{
      std::min(arguments.value("timeout", limits.timeout.count()), limits.timeout.count())};
  const auto started = Clock::now();
  const std::string input = arguments.value("input", "");
  const std::string folder = arguments.value("folder", "");
  try {
    const os::Finished finished =
        os::run({.words = words_for(program, tool, arguments),
                 .folder = folder,
                 .input = input,
                 .listen = os::Listen::ToOutput,
                 .should_stop = [&](std::string_view) { return is_cancelled() || Clock::now() - started > timeout; },
                 .grace = std::chrono::seconds{5}});  // The child needs time to stop lit.
    if (finished.was_stopped)
      return error_of("timeout", fmt::format("no result came within {} seconds", timeout.count()),
                      "Run fewer tests with `filter`, or give lit a --timeout in `lit_args`.");
    Json result = Json::parse(finished.output, nullptr, false);
    if (!result.is_object())
      return error_of(finished.status.value_or(3) == 3 ? "internal" : "usage", "whycheck gave no JSON",
                      "Flags such as --help and --format cannot be used here. The server's log may say more.");
    if (result.contains("error") && result["error"]["hint"].is_null())
      result["error"]["hint"] = "Check the paths and flags; paths start from `folder`.";
    return result;
  } catch (const std::system_error& error) {
    return error_of("no-such-path", fmt::format("cannot start in '{}': {}", folder, error.code().message()),
                    "`folder` must be a folder that exists.");
  }
}

}  // namespace

Json list_tools() {
  return report::json::array_of(tools(), [](const Tool& tool) {
    Json schema{{"type", "object"},
                {"properties", Json::object()},
                {"required", Json::array()},
                {"additionalProperties", false}};
    for (const Parameter& parameter : tool.parameters) {
      (schema["properties"][std::string{parameter.name}] = schema_of(parameter))["description"] = parameter.description;
      if (parameter.is_required) schema["required"].push_back(parameter.name);
    }
    return Json{{"name", tool.name},
                {"description", tool.description},
                {"inputSchema", schema},
                {"annotations", {{"readOnlyHint", tool.name == "explain" || tool.name == "lint"}}}};
  });
}

std::optional<Json> call_tool(const std::string& program, const std::string& name, const Json& arguments,
                              const Limits& limits, const std::function<bool()>& is_cancelled) {
  const std::vector<Tool> all = tools();
  const auto tool = std::ranges::find(all, name, &Tool::name);
  if (tool == all.end()) return std::nullopt;
  const Json result = capped(run_tool(program, *tool, arguments, limits, is_cancelled), limits.result_bytes);
  return Json{{"content", Json::array({{{"type", "text"}, {"text", report::json::text_of(result)}}})},
              {"structuredContent", result},
              {"isError", result.contains("error")}};
}

}  // namespace cli::mcp
