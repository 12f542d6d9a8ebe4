// Reads functions from LLVM IR. A function runs from `define` to `}`. Its values are the local values and blocks,
// `%name`, and numbered metadata, `!12`.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "outputs/function.hpp"
#include "semantics/text.hpp"

namespace outputs {
namespace {

using Names = std::unordered_set<std::string_view>;

/// The name in `%name = `, if the line starts so.
std::string_view name_defined(std::string_view line) {
  line = semantics::trim_left(line);
  const std::size_t end = end_of_name(line, 1);
  return line.starts_with('%') && line.substr(end).starts_with(" = ") ? line.substr(1, end - 1) : "";
}

std::string_view word_before(std::string_view line, std::size_t at) {
  const std::string_view head = semantics::trim_right(line.substr(0, at));
  return head.substr(head.find_last_of(" (") + 1);
}

class IrReader {
 public:
  IrReader(const Names& types, std::span<const std::string_view> lines) : types_(types) {
    for (const std::string_view line : lines.subspan(1)) {
      if (const std::size_t end = end_of_name(line, 0); line.substr(end).starts_with(':'))
        blocks_.insert(line.substr(0, end));
    }
    const std::string_view signature = lines.front();
    std::size_t at = 0;
    while (at < signature.size() && signature[at] != '@') at = std::max(at + 1, end_of_name(signature, at));
    const std::size_t end = end_of_name(signature, std::min(at + 1, signature.size()));
    function_.name = unquoted(signature.substr(0, end).substr(std::min(at + 1, end)));
    function_.label_size = std::min(end + 1, signature.size());
    for (const std::string_view line : lines) read(line, function_.lines.empty() ? function_.label_size : 0);
  }

  Function finish() && { return std::move(function_); }

 private:
  /// Whether this `%name` is a type. A value can share its name with a type, so the context decides: a type follows a
  /// word such as `alloca`, or is followed by a value, as in `%T %x`.
  [[nodiscard]] bool is_type(std::string_view line, std::size_t begin, std::size_t end) const {
    if (!types_.contains(line.substr(begin, end - begin))) return false;
    constexpr std::array before_types{"alloca", "load", "atomic", "volatile", "getelementptr", "inbounds",
                                      "nuw",    "nusw", "to",     "x",        "landingpad",    ""};
    constexpr std::array after_values{" = ", " ]", " to ", " unwind "};
    const std::string_view rest = line.substr(end);
    const std::string_view before = word_before(line, begin - 1);
    if (rest.starts_with(" = ") || before == "label" ||
        line.substr(0, begin).find("; preds = ") != std::string_view::npos)
      return false;
    if (std::ranges::count(before_types, before) > 0 || (rest.starts_with(',') && (before == "{" || before == "<{")))
      return true;
    return (rest.starts_with(' ') || rest.starts_with('*')) &&
           std::ranges::none_of(after_values, [&](const char* text) { return rest.starts_with(text); });
  }

  void mention(std::size_t begin, std::size_t end, std::unordered_map<std::string_view, std::size_t>& known,
               const auto& make_value) {
    OutputLine& line = function_.lines.back();
    const std::string_view name = line.text.substr(begin, end - begin);
    const auto [entry, is_new] = known.try_emplace(name, function_.values.size());
    if (is_new) function_.values.push_back(make_value(name));
    line.mentions.push_back({begin, end, entry->second});
  }

  void mention_local(std::size_t begin, std::size_t end) {
    mention(begin, end, locals_, [&](std::string_view name) {
      const bool is_numbered = semantics::is_digit(name.front());
      const std::string lead = blocks_.contains(name) ? "BB" : "TMP";
      return Value{(is_numbered ? lead : "") + std::string{unquoted(name)},
                   name.starts_with('"') ? names::maybe_quoted : names::plain, is_numbered};
    });
  }

  void read(std::string_view line, std::size_t at) {
    function_.lines.push_back({line});
    if (const std::size_t end = end_of_name(line, 0); at == 0 && end > 0 && line.substr(end).starts_with(':'))
      mention_local(0, at = end);
    while (at < line.size()) {
      const char sigil = line[at];
      const std::size_t begin = sigil == '"' ? at : at + 1;
      const std::size_t end =
          sigil == '"' || sigil == '%' || sigil == '!' || sigil == '@' ? end_of_name(line, begin) : begin;
      if (sigil == '%' && end > begin && !is_type(line, begin, end)) mention_local(begin, end);
      if (sigil == '!' && end > begin && semantics::is_digit(line[begin])) {
        const std::string_view kind = word_before(line, at);
        const std::string lead{kind.starts_with('!') && kind.size() > 1 && semantics::is_letter(kind[1]) &&
                                       !kind.ends_with(',')
                                   ? kind.substr(std::max(kind.rfind('.') + 1, std::size_t{1}))
                                   : "META"};
        mention(begin, end, metadata_,
                [&](std::string_view name) { return Value{lead + std::string{name}, names::number, true}; });
      }
      at = end;
    }
  }

  const Names& types_;
  Names blocks_;
  std::unordered_map<std::string_view, std::size_t> locals_;
  std::unordered_map<std::string_view, std::size_t> metadata_;
  Function function_;
};

}  // namespace

std::vector<Function> read_llvm_ir(const Lines& lines) {
  Names types;
  std::vector<Function> functions;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->starts_with('%') && line->find(" = type ") != std::string_view::npos) types.insert(name_defined(*line));
    if (!line->starts_with("define ") || !line->ends_with('{') || line->find('@') == std::string_view::npos) continue;
    const auto last = std::find(line, lines.end(), "}");
    if (last == lines.end()) break;
    functions.push_back(IrReader{types, {line, last + 1}}.finish());
    if (functions.back().name.empty()) functions.pop_back();
    line = last;
  }
  return functions;
}

}  // namespace outputs
