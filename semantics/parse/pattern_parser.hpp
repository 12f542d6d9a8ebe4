// Parses the text after a directive's colon into literals, regexes, definitions and uses.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "semantics/parse/numeric.hpp"
#include "semantics/parse/scope.hpp"

namespace semantics::parse {

/// Cuts the text of a directive into pieces.
class PatternParser {
 public:
  PatternParser(const Options& options, Scope& scope) : options_(options), scope_(scope) {}

  /// Trims `directive.text` and gives its pattern. Throws SyntaxError.
  [[nodiscard]] Pattern parse(Directive& directive);

  /// After `parse` has thrown: the pieces read before the error. FileCheck goes on using these for an implicit NOT.
  [[nodiscard]] Pattern head() { return finish(); }

 private:
  void parse_pieces(std::string_view rest);
  void parse_regex_block(std::string_view& rest);
  void parse_substitution(std::string_view& rest);
  void add_string_definition(Name name, std::string_view regex);
  void add_string_use(Name name);
  void add_number(std::string_view text, NumericSyntax syntax);
  void add_regex(std::string_view source, Piece piece = {});
  void join_braces();
  Pattern finish();

  const Options& options_;
  Scope& scope_;
  std::optional<Line> line_;
  Pattern pattern_;
  std::vector<Piece> pieces_;
  std::vector<VariableId> defined_;  ///< The string variables that `pieces_` define.
};

}  // namespace semantics::parse
