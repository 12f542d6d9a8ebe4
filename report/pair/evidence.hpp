// The building block of the text output: directives, with quoted input lines aligned under them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "checks/pair.hpp"
#include "report/style.hpp"

namespace report {

class Evidence {
 public:
  Evidence(const checks::Pair& pair, const Style& style) : pair_(pair), style_(style) {}

  void directive(semantics::DirectiveId id);
  /// Quotes the input line on which `marks` start, or `at` if there are none. Offsets are into the input. If the
  /// line must be cut, `centre` stays in sight.
  void input(std::string label, semantics::Offset at, std::vector<semantics::Span> marks, Colour colour,
             std::optional<semantics::Offset> centre = std::nullopt);
  /// Quotes other text in the same column.
  void text(std::string label, std::string text, std::vector<semantics::Span> marks, Colour colour);
  /// `words` must be printable.
  void remark(std::string words);

  [[nodiscard]] std::string render() const;

 private:
  struct Row {
    enum class Kind : std::uint8_t { Directive, Quote, Remark };
    Kind kind;
    std::string label;
    std::string place;
    std::string text;
    std::vector<semantics::Span> marks;
    Colour colour = Colour::Bold;
    std::optional<semantics::Offset> centre;
  };

  const checks::Pair& pair_;
  const Style& style_;
  std::vector<Row> rows_;
};

}  // namespace report
