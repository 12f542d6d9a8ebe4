#include "checks/causes/restructuring.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <map>

#include "checks/causes/tokens.hpp"
#include "outputs/instructions.hpp"

namespace checks::causes {
namespace {

using outputs::Effect;
using outputs::Role;
using semantics::Span;
using Op = oracle::Edit::Op;

constexpr std::size_t most_lines = 12;

/// Writes lines with holes. One text gets the same hole wherever it is.
class HoleWriter {
 public:
  enum class Types : std::uint8_t {
    Lost,  ///< No new line has them, so they say nothing, and nor do flags.
    Old,
    New,  ///< One that no old line has is literal.
  };

  /// A number that both sides have is a hole too, if it has more than one digit.
  explicit HoleWriter(const Change& change) {
    const Tokens is = words_of(change.is);
    for (const std::string_view word : words_of(change.was)) {
      if (word.size() > 1 && semantics::is_digit(word.front()) && std::ranges::count(is, word) > 0)
        numbers_.try_emplace(std::string{word}, "<N" + std::to_string(numbers_.size() + 1) + ">");
    }
  }

  std::string write(const std::vector<std::string>& lines, Types types) {
    std::vector<std::string> written;
    written.reserve(lines.size());
    for (const std::string& line : lines) written.push_back(write_line(line, types));
    return boost::join(written, "\n");
  }

  /// Empty if no line has the name.
  [[nodiscard]] std::string hole_of(std::string_view name) const {
    const auto found = names_.find(bare(name));
    return found != names_.end() ? found->second : "";
  }

 private:
  std::string write_line(std::string_view line, Types types) {
    std::map<Span, std::string> holes;
    for (const Span type : outputs::types_in(line)) {
      const std::string text{slice(line, type)};
      if (types == Types::Old) types_.try_emplace(text, "<T" + std::to_string(types_.size() + 1) + ">");
      holes[type] = types == Types::Lost ? "<T>" : types_.contains(text) ? types_.at(text) : text;
    }
    std::vector<outputs::Token> names = names_in(line);
    for (const outputs::Token& token : outputs::read_line(line)) {
      if (token.role == Role::Register) names.push_back(token);
      if (const auto kept = numbers_.find(slice(line, token.span)); kept != numbers_.end())
        holes.emplace(token.span, kept->second);
      if (types == Types::Lost && outputs::is_flag(slice(line, token.span)) &&
          !outputs::is_constant(slice(line, token.span)))
        holes[{token.span.begin, std::min(token.span.end + 1, semantics::Offset{line.size()})}] = "";
    }
    std::ranges::sort(names, {}, &outputs::Token::span);
    for (const outputs::Token& name : names) {
      const std::string hole{'<', static_cast<char>('A' + (names_.size() % 19)), '>'};
      holes[name.span] = names_.try_emplace(bare(slice(line, name.span)), hole).first->second;
    }
    std::string text;
    semantics::Offset done;
    for (const auto& [span, hole] : holes) {
      if (span.begin >= done) text.append(slice(line, Span{std::exchange(done, span.end), span.begin})).append(hole);
    }
    return text.append(line.substr(done.value()));
  }

  std::map<std::string, std::string> names_;
  std::map<std::string, std::string> types_;
  std::map<std::string, std::string, std::less<>> numbers_;
};

/// "A `store` is gone" is no template, since it would accept the loss of any store.
bool is_loss_accounted_for(const std::vector<std::string>& lines) {
  const bool has_label = lines.size() > 1 && std::ranges::any_of(lines, [](const std::string& line) {
                           return outputs::opcode_of(line).empty() && !outputs::subject_of(line).empty();
                         });
  return std::ranges::all_of(lines, [&](const std::string& line) {
    const Effect effect = outputs::effect_of(line);
    return effect <= Effect::Hints || (effect == Effect::Branches && has_label);
  });
}

}  // namespace

std::vector<outputs::Token> names_in(std::string_view line) {
  std::vector<outputs::Token> names = outputs::read_line(line);
  std::erase_if(names, [&](const outputs::Token& token) {
    const std::string_view word = slice(line, token.span);
    const bool is_local_label = word.starts_with('L') && line.substr(0, token.span.begin.value()).ends_with('.');
    const bool is_attribute_group =
        word.starts_with('#') && outputs::is_numbered(word) && semantics::contains(line, " @");
    return !is_name(token.role) && !is_local_label && !is_attribute_group;
  });
  return names;
}

std::string bare(std::string_view name) { return std::string{name.substr(name.starts_with('%') ? 1 : 0)}; }

Change change_of(const Restructuring& lines) {
  const bool are_gone = lines.new_lines.empty();
  Change change{.was = boost::join(lines.old_lines, "\n"), .is = boost::join(lines.new_lines, "\n")};
  Gist& gist = change.gist;
  gist.op = are_gone ? Op::Missing : lines.old_lines.empty() ? Op::Extra : Op::Changed;
  if (lines.remark != Gist::Remark::None) {
    gist.remark = lines.remark;
    change.is_template = true;
    return change;
  }
  gist.operation = outputs::operation_of((gist.op == Op::Extra ? lines.new_lines : lines.old_lines).front());
  HoleWriter writer{change};
  gist.before = writer.write(lines.old_lines, are_gone ? HoleWriter::Types::Lost : HoleWriter::Types::Old);
  gist.after = writer.write(lines.new_lines, HoleWriter::Types::New);
  for (const auto& [from, to] : lines.rewired) gist.rewired.emplace_back(writer.hole_of(from), writer.hole_of(to));
  std::ranges::sort(gist.rewired);
  const bool is_closed =
      std::ranges::none_of(gist.rewired, [](const auto& each) { return each.first.empty() || each.second.empty(); });
  change.is_template = is_closed && lines.old_lines.size() + lines.new_lines.size() <= most_lines &&
                       (!are_gone || is_loss_accounted_for(lines.old_lines));
  if (!gist.rewired.empty()) {
    gist.remark = Gist::Remark::Rewired;
  } else if (are_gone && change.is_template && outputs::effect_of(lines.old_lines.back()) <= Effect::Reads) {
    gist.remark = Gist::Remark::Unused;
  }
  return change;
}

Change change_of_move(const std::string& line) {
  const Effect effect = outputs::effect_of(line);
  if (effect == Effect::None || effect == Effect::Hints)
    return {.was = line, .is = line, .gist = {.op = Op::Moved, .remark = Gist::Remark::PureMove}, .is_template = true};
  return {.was = line, .is = line, .gist = {Op::Moved, outputs::operation_of(line)}};
}

}  // namespace checks::causes
