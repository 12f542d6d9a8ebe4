#include "command_line/filecheck_flags.hpp"

#include <algorithm>

#include "semantics/check_file.hpp"

namespace command_line {
namespace {

using Value = Flag::Value;

auto appender(std::vector<std::string>& list) {
  return [&list](std::string_view value) { list.emplace_back(value); };
}

auto splitter(std::vector<std::string>& list) {
  return [&list](std::string_view value) {
    for (std::size_t comma = 0; comma != std::string_view::npos; value.remove_prefix(comma + 1)) {
      comma = value.find(',');
      list.emplace_back(value.substr(0, comma));
    }
  };
}

/// Keeps the greater value, as FileCheck does for the --dump-input flags. FILECHECK_OPTS and a RUN line often both set
/// one, and the one that shows more output wins.
template <class T>
void raise(std::optional<T>& target, T value) {
  target = std::max(target.value_or(value), value);
}

}  // namespace

std::vector<Flag> FileCheckFlags::matching_table() {
  return {
      {"input-file", Value::Required, "FILE", "the output to check (default: standard input)",
       [this](std::string_view value) { input_path = value; }},
      {"check-prefix", Value::Required, "PREFIX", "a prefix of directives (default: CHECK); may be repeated",
       [this](std::string_view value) {
         if (options.release == semantics::Release::Llvm22) return appender(options.check_prefixes)(value);
         splitter(options.check_prefixes)(value);
       }},
      {"check-prefixes", Value::Required, "A,B", "several of them", splitter(options.check_prefixes)},
      {"comment-prefixes", Value::Required, "A,B", "prefixes that hide the rest of a line (default: COM,RUN)",
       splitter(options.comment_prefixes)},
      switch_flag("allow-unused-prefixes", "accept a prefix that has no directive", options.allow_unused_prefixes),
      {"implicit-check-not", Value::Required, "PATTERN", "add a CHECK-NOT at the start and after each positive check",
       appender(options.implicit_nots)},
      {"D", Value::Attached, "NAME=VALUE", "define a string variable, or a number with -D#NAME=EXPRESSION",
       appender(options.defines)},
      switch_flag("strict-whitespace", "keep runs of spaces and tabs as they are", options.strict_whitespace),
      switch_flag("match-full-lines", "make positive checks cover a whole line", options.match_full_lines),
      switch_flag("ignore-case", "let ASCII letters match either case", options.ignore_case),
      switch_flag("enable-var-scope", "clear variables without a $ at each label", options.enable_var_scope),
      switch_flag("allow-deprecated-dag-overlap", "let the matches of a DAG group overlap", options.allow_dag_overlap),
      switch_flag("allow-empty", "accept an input of no bytes", allow_empty),
      {"filecheck-version", Value::Required, "22|23", "whose syntax to accept (default: 22 in the drop-in, else 23)",
       [](std::string_view value) { static_cast<void>(choice_value(value, {"22", "23"})); }},
      colour_flag(colour),
  };
}

std::vector<Flag> FileCheckFlags::whole_table() {
  const auto ask_for_help = [this](std::string_view) { help = true; };
  const std::vector<Flag> messages{
      {"help", Value::None, "", "print this help", ask_for_help},
      {"help-hidden", Value::None, "", "", ask_for_help},
      {"help-list", Value::None, "", "", ask_for_help},
      {"help-list-hidden", Value::None, "", "", ask_for_help},
      {"version", Value::None, "", "print the version", [this](std::string_view) { version = true; }},
      switch_flag("v", "also report good matches", verbose),
      switch_flag("vv", "also report NOT ranges and discarded DAG matches", very_verbose),
      {"dump-input", Value::Required, "WHEN", "show the annotated input: always, fail (default), never, or help",
       [this](std::string_view value) {
         raise(dump_input, static_cast<DumpInput>(choice_value(value, {"never", "fail", "always", "help"})));
       }},
      {"dump-input-filter", Value::Required, "KIND", "which lines: error, annotation, annotation-full or all",
       [this](std::string_view value) {
         raise(dump_filter,
               static_cast<greedy::DumpFilter>(choice_value(value, {"error", "annotation", "annotation-full", "all"})));
       }},
      {"dump-input-context", Value::Required, "N", "how many lines around them (default: 5)",
       [this](std::string_view value) { raise(dump_context, unsigned_value(value)); }},
      switch_flag("explain", "after a failure, add what `whycheck explain` says", explain),
  };
  std::vector<Flag> table = matching_table();
  table.insert(table.begin(), {"h", Value::None, "", "", ask_for_help});
  table.insert(table.end(), messages.begin(), messages.end());
  if (options.release == semantics::Release::Llvm23) {
    table.push_back({"dump-input-label-width", Value::Required, "N", "the least width of the dump's first column",
                     [this](std::string_view value) { dump_label_width = unsigned_value(value); }});
  }
  // Every LLVM tool has these, and in FileCheck they do nothing that a user could see.
  for (const std::string_view name : {"stats", "stats-json", "disable-symbolication", "sort-timers", "track-memory"}) {
    table.push_back({name, Value::Optional, "", "", [](std::string_view) {}});
  }
  for (const std::string_view name : {"crash-diagnostics-dir", "info-output-file", "rng-seed"}) {
    table.push_back({name, Value::Required, "", "", [](std::string_view) {}});
  }
  return table;
}

std::vector<std::string> FileCheckFlags::complaints() const {
  std::vector<std::string> lines;
  for (const std::string& define : options.defines) {
    const std::size_t equals = define.find('=');
    if (equals != 0 && equals != std::string::npos) continue;
    lines.emplace_back(equals == 0 ? "Missing variable name" : "Missing equal sign");
    lines.back().append(" in command-line definition '-D").append(define).append("'");
  }
  const auto fault = semantics::judge_prefixes(options);
  if (lines.empty() && fault) lines.push_back("error: " + *fault);
  return lines;
}

semantics::Release release_in(std::span<const std::string> words, semantics::Release otherwise) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string_view value = words[at];
    if (!semantics::consume(value, "--filecheck-version") && !semantics::consume(value, "-filecheck-version")) continue;
    if (!semantics::consume(value, "=") && at + 1 < words.size()) value = words[at + 1];
    otherwise = value == "23" ? semantics::Release::Llvm23 : semantics::Release::Llvm22;
  }
  return otherwise;
}

}  // namespace command_line
