// What the parsers share: the names seen so far, and how a syntax error is raised.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "semantics/check_file.hpp"

namespace semantics::parse {

struct SyntaxError : std::exception {
  SyntaxError(std::string_view at, std::string message, int exit_status = 2)
      : faults{{at, std::move(message)}}, status(exit_status) {}
  explicit SyntaxError(std::vector<Fault> all) : faults(std::move(all)) {}

  std::vector<Fault> faults;
  int status = 2;
};

/// Runs `parse`, and sets Fault::spaced on each fault that it throws.
template <class Parse>
auto with_blank_line_after_faults(Parse parse) {
  try {
    return parse();
  } catch (SyntaxError& error) {
    for (Fault& fault : error.faults) fault.spaced = true;
    throw;
  }
}

struct Name {
  std::string_view text;

  [[nodiscard]] bool is_pseudo() const { return text.starts_with('@'); }
};

/// Consumes a variable's name, if `rest` starts with one.
[[nodiscard]] std::optional<Name> try_name(std::string_view& rest);
/// The same, but throws SyntaxError.
[[nodiscard]] Name parse_name(std::string_view& rest);

/// Gives each variable its id. A numeric variable's format is fixed where its name first appears.
class Scope {
 public:
  struct Number {
    VariableId id;
    Format format;
    std::optional<Line> first_defined;
  };

  explicit Scope(Storage& storage);

  [[nodiscard]] Storage& storage() const { return storage_; }
  VariableId use_string(Name name) { return string_named(name).id; }
  VariableId define_string(Name name);
  /// The numeric variable of this name. If the name is new, it is declared with `format` and `defined_on`.
  const Number& number(Name name, const Format& format, std::optional<Line> defined_on);
  void refuse_if_number(Name name) const;
  void refuse_if_string(Name name) const;

 private:
  struct String {
    VariableId id;
    bool defined = false;
  };

  String& string_named(Name name);

  Storage& storage_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<std::string_view, String> strings_{&arena_};
  std::unordered_map<std::string_view, Number> numbers_;
};

}  // namespace semantics::parse
