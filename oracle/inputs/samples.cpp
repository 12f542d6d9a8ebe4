#include "oracle/inputs/samples.hpp"

#include <map>
#include <vector>

#include "semantics/substitution.hpp"

namespace oracle {
namespace {

using semantics::Kind;
using semantics::Piece;
using semantics::RegexNode;

/// The bytes of a set, plainest first. Blanks and control codes are used only where there is nothing else.
std::string choices_in(const semantics::ByteSet& bytes) {
  std::string choices;
  for (const std::string_view tier : {"xyzuvw0123456789", "abcdefghijklmnopqrstABCDEFGHIJKLMNOPQRSTUVWXYZ", " "}) {
    for (const char c : tier) {
      if (bytes[semantics::byte_of(c)]) choices += c;
    }
    if (!choices.empty()) return choices;
  }
  for (std::size_t step = 0; step < bytes.size() && choices.empty(); ++step) {
    const std::size_t byte = (step + '!') % bytes.size();
    if (bytes[byte]) choices += static_cast<char>(byte);
  }
  return choices;
}

/// Generates text that a regex matches. The number is read as mixed-radix digits, and each digit makes one choice:
/// which byte of a class, or which alternative. So `[0-9]+` gives `0` for 0, and `7` for 7.
class RegexSampler {
 public:
  explicit RegexSampler(std::size_t number) : rest_(number) {}

  std::string spell(const RegexNode& node) {
    std::string text;
    switch (node.kind) {
      case RegexNode::Kind::Byte: {
        const std::string choices = choices_in(node.bytes);
        return choices.empty() ? "" : choices.substr(choose(choices.size()), 1);
      }
      case RegexNode::Kind::Alternatives: return spell(node.children[choose(node.children.size())]);
      case RegexNode::Kind::Repeat: return repeat(node);
      case RegexNode::Kind::Backreference: return groups_[node.group];
      case RegexNode::Kind::Anchor: return "";
      default:
        for (const RegexNode& child : node.children) text += spell(child);
        return node.kind == RegexNode::Kind::Group ? groups_[node.group] = text : text;
    }
  }

 private:
  std::size_t choose(std::size_t ways) { return std::exchange(rest_, rest_ / ways) % ways; }

  /// A `.*` gets at least one byte. If it were empty, the blanks in `a {{.*}} b` would fold into one, and not match.
  std::string repeat(const RegexNode& node) {
    const RegexNode& body = node.children.front();
    const bool is_open = body.kind == RegexNode::Kind::Byte && choices_in(body.bytes).size() > 1;
    std::string text;
    for (std::size_t copies = 0; copies < node.max && (copies < node.min || (is_open && (copies == 0 || rest_ > 0)));
         ++copies)
      text += spell(body);
    return text;
  }

  std::size_t rest_;
  std::map<std::size_t, std::string> groups_;
};

}  // namespace

std::string text_for(const Piece& piece, std::size_t number) {
  if (piece.expression != nullptr) return piece.expression->format.write(std::to_string(number)).value_or("");
  return RegexSampler{number}.spell(piece.regex->tree);
}

std::optional<std::string> SampleWriter::write(const semantics::Directive& directive) {
  if (directive.kind == Kind::Empty) return "";
  semantics::Substitution substitution;
  if (!substitution.evaluate(directive, values_)) return std::nullopt;
  const auto pieces = directive.pattern.pieces;
  std::vector<std::string> texts;
  auto use = substitution.texts().begin();
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::Regex) {
      texts.push_back(text_for(piece, piece.defines ? number_++ : 0));
    } else if (piece.kind == Piece::Kind::Backreference) {
      texts.push_back(texts[piece.definition]);
    } else {
      texts.emplace_back(piece.is_use() ? *use++ : piece.text);
    }
  }
  std::string whole;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (pieces[at].defines) values_.bind(pieces[at].variable, pieces[at].value_of(texts[at]));
    whole += texts[at];
  }
  return whole;
}

std::optional<std::string> plain_input(const semantics::CheckFile& file, std::size_t first_number,
                                       std::size_t most_bytes) {
  SampleWriter writer{file.defines(), first_number};
  std::string input;
  for (const semantics::Directive& directive : file.directives) {
    if (directive.kind == Kind::Not || directive.kind == Kind::EndOfInput) continue;
    for (std::size_t round = 0; round < directive.count; ++round) {
      const std::string text = writer.write(directive).value_or("");
      if (directive.kind == Kind::Same && !input.empty()) {
        input.pop_back();
        if (!text.starts_with(' ') && !input.ends_with(' ') && !directive.pattern.has_anchor()) input += ' ';
      }
      input += text + '\n';
      if (input.size() > most_bytes) return std::nullopt;
    }
  }
  return canonical(input.empty() ? "\n" : input, file.options.blanks());
}

}  // namespace oracle
