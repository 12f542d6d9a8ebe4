#include "semantics/check_file.hpp"

#include <algorithm>
#include <set>

#include "semantics/find.hpp"
#include "semantics/parse/defines.hpp"
#include "semantics/parse/pattern_parser.hpp"
#include "semantics/parse/scanner.hpp"

namespace semantics {
namespace {

using parse::SyntaxError;

std::optional<std::string> judge_prefix_list(const std::string& role, const std::vector<std::string>& prefixes,
                                             std::set<std::string_view>& taken) {
  for (const std::string& prefix : prefixes) {
    std::string rule;
    if (prefix.empty()) return "supplied " + role + " prefix must not be the empty string";
    if (!std::ranges::all_of(prefix, parse::is_prefix_byte)) {
      rule = "start with a letter and contain only alphanumeric characters, hyphens, and underscores";
    } else if (!taken.insert(prefix).second) {
      rule = "be unique among check and comment prefixes";
    }
    if (!rule.empty()) return ("supplied " + role).append(" prefix must " + rule).append(": '" + prefix + "'");
  }
  return std::nullopt;
}

class Reader {
 public:
  explicit Reader(ParsedFile& parsed) : parsed_(parsed), file_(parsed.file) {}

  void read() {
    parse::with_blank_line_after_faults([&] { parse::parse_defines(file_.options.defines, scope_); });
    for (const std::string& pattern : file_.options.implicit_nots) read_implicit_not(pattern);
    // Reserve one directive for each line. Unused pages cost nothing, and counting lines is cheaper than regrowing.
    file_.directives.reserve(count_byte(file_.source().text(), '\n') + 2);
    start_check_string();

    const auto prefixes = parse::check_prefixes(file_.options);
    std::set<std::string_view> unused{prefixes.begin(), prefixes.end()};
    parse::Scanner scanner{file_.source().text(), file_.options};
    while (auto directive = scanner.next()) {
      if (!unused.empty()) unused.erase(directive->prefix);
      directive->pattern = patterns_.parse(*directive);
      judge_position(*directive);
      add(*directive);
    }
    judge_unused(unused, prefixes.size());
    if (first_ != file_.directives.end_id()) {
      file_.strings.push_back(
          {first_,
           file_.directives.add({.kind = Kind::EndOfInput, .line = scanner.line(), .text = scanner.position()})});
    }
  }

 private:
  void read_implicit_not(const std::string& pattern) {
    const std::string option = "-implicit-check-not='";
    const Source& source = file_.storage->sources.emplace_back("command line", option + pattern + "'");
    Directive directive{.kind = Kind::Not,
                        .implicit = true,
                        .prefix = "IMPLICIT-CHECK",
                        .text = source.text().substr(option.size(), pattern.size())};
    try {
      directive.pattern = patterns_.parse(directive);
    } catch (const SyntaxError& error) {
      if (error.status != 2) throw;
      parsed_.faults.insert(parsed_.faults.end(), error.faults.begin(), error.faults.end());
      directive.pattern = patterns_.head();
    }
    implicit_nots_.push_back(directive);
  }

  void judge_position(const Directive& directive) const {
    const auto refuse = [&](const std::string& rest) {
      throw SyntaxError(directive.prefix,
                        "found '" + std::string{directive.prefix} + std::string{suffix_of(directive.kind)} + rest);
    };
    const auto is_variable = [](const Piece& piece) {
      return piece.is_use() || (piece.defines && piece.expression == nullptr);
    };
    if (directive.kind == Kind::Label && std::ranges::any_of(directive.pattern.pieces, is_variable)) {
      refuse(":' with variable definition or use");
    }
    if (directive.line_breaks_wanted() && file_.strings.empty()) {
      refuse("' without previous '" + std::string{directive.prefix} + ": line");
    }
  }

  void judge_unused(const std::set<std::string_view>& unused, std::size_t prefixes) const {
    const Options& options = file_.options;
    if (unused.empty() || (options.allow_unused_prefixes && unused.size() < prefixes)) return;
    if (!implicit_nots_.empty() && options.check_prefixes.empty()) return;
    std::string message = unused.size() > 1 ? "error: no check strings found with prefixes "
                                            : "error: no check strings found with prefix ";
    for (const std::string_view prefix : unused) {
      message.append(prefix == *unused.begin() ? "'" : ", '").append(prefix).append(":'");
    }
    throw SyntaxError({}, message);
  }

  void add(const Directive& directive) {
    const DirectiveId id = file_.directives.add(directive);
    if (!directive.is_positive()) return;
    file_.strings.push_back({first_, id});
    start_check_string();
  }

  void start_check_string() {
    first_ = file_.directives.end_id();
    for (const Directive& implicit : implicit_nots_) file_.directives.add(implicit);
  }

  ParsedFile& parsed_;
  CheckFile& file_;
  parse::Scope scope_{*file_.storage};
  parse::PatternParser patterns_{file_.options, scope_};
  std::vector<Directive> implicit_nots_;
  DirectiveId first_;
};

}  // namespace

const Source* CheckFile::source_of(std::string_view part) const {
  const auto found = std::ranges::find_if(storage->sources, [&](const Source& each) { return each.holds(part); });
  return found == storage->sources.end() ? nullptr : &*found;
}

std::optional<std::string> judge_prefixes(const Options& options) {
  std::set<std::string_view> taken;
  if (options.check_prefixes.empty()) taken.insert(parse::check_prefixes(options).front());
  if (options.comment_prefixes.empty()) {
    for (const std::string_view prefix : parse::comment_prefixes(options)) taken.insert(prefix);
  }
  if (auto fault = judge_prefix_list("check", options.check_prefixes, taken)) return fault;
  return judge_prefix_list("comment", options.comment_prefixes, taken);
}

ParsedFile parse_check_file(Source source, Options options) {
  ParsedFile parsed;
  parsed.file.storage = std::make_shared<Storage>(options);
  parsed.file.storage->sources.push_back(std::move(source));
  parsed.file.options = std::move(options);
  try {
    Reader{parsed}.read();
  } catch (const SyntaxError& error) {
    parsed.faults.insert(parsed.faults.end(), error.faults.begin(), error.faults.end());
    parsed.refusal = error.status;
  }
  return parsed;
}

}  // namespace semantics
