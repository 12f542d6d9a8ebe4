// The rules about variables: accidental-capture (`[[nodiscard]]` is read as a variable), capture-in-not (a variable is
// defined only in a NOT, so it never has a value), redefined-capture (`[[X:.+]]` where `[[X]]` was meant) and
// variable-leak (a value from one function is used in another).
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "checks/rules/lint/test_file.hpp"
#include "outputs/function.hpp"
#include "outputs/tokens.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::rules {
namespace {

using semantics::Kind;

using semantics::npos;

using semantics::contains;

struct Mention {
  const Mark* mark;
  Part part;
  std::size_t variable;

  [[nodiscard]] bool defines() const { return part.kind == Part::Kind::Definition; }
};

struct Variable {
  bool is_defined = false;  ///< Some directive other than a NOT defines it.
  const Mark* last_definer = nullptr;
  const Mark* last_user = nullptr;  ///< The last use on a line other than the definition's.
  bool is_repeated = false;         ///< It is used on the line that defines it.
};

/// Whether a label matches the start of a function, and not a place inside one, such as a basic block or a call.
bool starts_function(const Mark& label, bool is_assembly) {
  using Form = outputs::Heading::Form;
  const std::optional<outputs::Heading> heading = outputs::heading_in(label.pattern());
  return heading && (heading->form == Form::Keyword || heading->form == Form::Symbol ||
                     (is_assembly && !contains(heading->name, ".")));
}

bool has_function_keyword(const Mark& mark) {
  const std::optional<outputs::Heading> heading = outputs::heading_in(mark.pattern());
  return heading && heading->form == outputs::Heading::Form::Keyword;
}

enum class Value : std::uint8_t { Global, Unknown, Register, Local };

Value value_of(const Mention& definition) {
  const std::string_view before{definition.mark->rest.begin(), definition.part.whole.begin()};
  const std::string_view after{definition.part.whole.end(), definition.mark->rest.end()};
  const std::string_view regex = definition.part.regex;
  const auto has_sigil = [&](char sigil) { return before.ends_with(sigil) || regex.starts_with(sigil); };
  if (has_sigil('@') || has_sigil('#') || has_sigil('!') || contains(regex, "L") || before.ends_with(".L") ||
      contains(after, "= type") || contains(regex, "struct") || contains(regex, "class"))
    return Value::Global;
  if (has_sigil('%')) return after.starts_with(" =") || after.starts_with(':') ? Value::Local : Value::Unknown;
  const std::size_t number = regex.rfind("[0-9]");
  const bool is_register =
      number != npos && (has_sigil('$') || !outputs::register_bank(std::string{regex.substr(0, number)} + "0").empty());
  return is_register ? Value::Register : Value::Unknown;
}

/// Where a definition captures an SSA value, such as `%[[X:.*]]` or `[[X:%.*]]`.
enum class Role : std::uint8_t { None, Result, Argument, Operand };

/// Whether the place is one where an MLIR operation names the arguments of its region, as in `scf.forall (%i) in (8)`.
bool binds_values(std::string_view before, std::string_view after) {
  const std::string_view rest = semantics::trim_left(after.substr(std::min(after.find(')'), after.size())));
  const std::string_view lead =
      semantics::trim_right(before.substr(0, before.size() - (before.ends_with('%') ? 1 : 0)));
  return lead.ends_with("->") || semantics::starts_with_any(rest, {") in ", ") = ", ") : index = "}) ||
         std::ranges::any_of(std::array{"forall", "parallel", "launch", "loop_nest", "wsloop"},
                             [&](const char* name) { return contains(before, name); });
}

Role role_of(const Mention& definition) {
  const std::string_view before{definition.mark->rest.begin(), definition.part.whole.begin()};
  const std::string_view after{definition.part.whole.end(), definition.mark->rest.end()};
  if (!before.ends_with('%') && !definition.part.regex.starts_with('%')) return Role::None;
  if (after.starts_with(':') && !contains(after, " = ")) return Role::Argument;
  // The value is made here in `%a, %b = op`, `%a:2 = op` and `for %i = 0`.
  const std::size_t equals = after.find('=');
  const std::string_view start = semantics::trim_left(before);
  const bool is_in_results = !contains(before, "=") && (start.empty() || start.find_first_of("%[") == 0);
  const bool is_result = equals != npos && (is_in_results || semantics::trim(after.substr(0, equals)).empty());
  if (is_result) return Role::Result;
  // MIR writes `dead %0:gpr = op`, and `undef %0.sub:gpr = op`.
  if (after.starts_with(':') || after.starts_with('.') || binds_values(before, after)) return Role::None;
  // A phi may name a value that is made further down.
  if (contains(before, "phi ")) return Role::None;
  const bool may_be_signature =
      definition.mark->kind == Kind::Same || has_function_keyword(*definition.mark) || contains(before, "^");
  return may_be_signature ? Role::None : Role::Operand;
}

/// The pattern with every variable but `kept` as a wildcard.
std::string only_with(std::string_view kept, std::string_view pattern, bool keeps_uses) {
  std::string text;
  while (!pattern.empty()) {
    const Part part = take_part(pattern);
    const bool is_kept = part.name.empty() || (part.name == kept && (part.kind == Part::Kind::Use) == keeps_uses);
    text += is_kept ? part.whole : "{{.*}}";
  }
  return text;
}

class Variables {
 public:
  Variables(const TestFile& test, std::vector<Finding>& findings) : test_(test), findings_(findings) {
    boost::unordered_flat_map<std::string_view, std::size_t, std::hash<std::string_view>> numbers;
    for (const Mark& mark : test.marks.live) {
      if (mark.is_literal || mark.rest.find('[') == npos) continue;
      for (std::string_view rest = mark.rest; !rest.empty();) {
        const Part part = take_part(rest);
        if (part.name.empty()) continue;
        const std::size_t number = numbers.try_emplace(part.name, numbers.size()).first->second;
        variables_.resize(numbers.size());
        mentions_.push_back({&mark, part, number});
        Variable& variable = variables_[number];
        if (part.kind == Part::Kind::Definition) {
          variable.last_definer = &mark;
          variable.is_defined = variable.is_defined || mark.kind != Kind::Not;
        } else if (variable.last_definer == &mark) {
          variable.is_repeated = true;
        } else {
          variable.last_user = &mark;
        }
      }
    }
  }

  void find() {
    if (mentions_.empty()) return;
    for (const Mention& mention : mentions_) {
      if (is_attribute(mention)) {
        accidental_capture(mention);
      } else if (mention.defines() && !variables_[mention.variable].is_defined) {
        capture_in_not(mention);
      }
    }
    std::set<Names> seen;
    std::set<Names> seen_for_redefinitions;
    for (const semantics::Options& call : test_.calls) {
      const Names prefixes = semantics::parse::check_prefixes(call);
      if (!call.enable_var_scope && seen.insert(prefixes).second) find_leaks(prefixes);
      if (seen_for_redefinitions.insert(prefixes).second) find_redefinitions(prefixes);
    }
  }

 private:
  [[nodiscard]] bool is_attribute(const Mention& mention) const {
    constexpr std::array<std::string_view, 8> attributes{"nodiscard",    "noreturn", "deprecated", "fallthrough",
                                                         "maybe_unused", "likely",   "unlikely",   "no_unique_address"};
    const Part& part = mention.part;
    if (!mention.defines())
      return !variables_[mention.variable].is_defined && std::ranges::count(attributes, part.name) > 0 &&
             !contains(test_.script.commands, fmt::format("D{}=", part.name));
    const std::string_view name = part.regex.substr(0, part.regex.find_first_of("(,"));
    return name.size() > 1 && name.starts_with(':') && std::ranges::all_of(name.substr(1), semantics::is_word) &&
           variables_[mention.variable].last_user == nullptr;
  }

  void accidental_capture(const Mention& mention) {
    const Part& part = mention.part;
    const std::string mended = "{{\\[\\[}}" + std::string{part.whole.substr(2)};
    Finding finding =
        test_.finding(Rule::AccidentalCapture, mention.mark->line, part.whole,
                      fmt::format("{} {} the variable {}, and does not match that text. Write {}, or use {{LITERAL}}.",
                                  quotation(part.whole), mention.defines() ? "defines" : "uses", quotation(part.name),
                                  quotation(mended)));
    finding.mend = {{test_.editor.replace(part.whole, mended)}, true};
    findings_.push_back(std::move(finding));
  }

  void capture_in_not(const Mention& mention) {
    const Mark* user = variables_[mention.variable].last_user;
    if (user == nullptr && variables_[mention.variable].is_repeated) return;
    Finding finding = test_.finding(
        Rule::CaptureInNot, mention.mark->line, mention.part.whole,
        fmt::format("{} is defined only in a NOT, which matches nothing in a passing run, so {}.",
                    quotation(mention.part.name),
                    user != nullptr
                        ? fmt::format("line {} finds it undefined. Write the regex in both places", user->line.value())
                        : "it never has a value"));
    finding.is_weak = user == nullptr;
    findings_.push_back(std::move(finding));
  }

  /// Finds operands that capture a name which a result or an argument above them has already got, in one function.
  void find_redefinitions(const Names& prefixes) {
    std::vector<const Mention*> definitions(variables_.size());
    const Mark* function = nullptr;
    const Mark* scanned = test_.marks.live.data();
    const auto is_read = [&](const Mark& mark) { return std::ranges::find(prefixes, mark.prefix) != prefixes.end(); };
    for (const Mention& mention : mentions_) {
      if (!mention.defines() || mention.mark->kind == Kind::Not || !is_read(*mention.mark)) continue;
      const Mention* first = std::exchange(definitions[mention.variable], &mention);
      if (first == nullptr || first->mark == mention.mark || role_of(mention) != Role::Operand) continue;
      for (; scanned <= mention.mark; ++scanned) {
        if (is_read(*scanned) && (scanned->kind == Kind::Label || has_function_keyword(*scanned))) function = scanned;
      }
      const Role role = role_of(*first);
      if ((function != nullptr && first->mark < function) || (role != Role::Result && role != Role::Argument)) continue;
      redefined_capture(*first, mention);
      definitions[mention.variable] = first;
    }
  }

  void redefined_capture(const Mention& first, const Mention& again) {
    const Part& part = again.part;
    // One of the two may have the `%` inside its brackets, and the other outside.
    const bool holds_sigil = first.part.regex.starts_with('%');
    const std::string_view written{part.whole.begin() - (part.regex.starts_with('%') ? 0 : 1), part.whole.end()};
    const std::string use = fmt::format("{}[[{}]]", holds_sigil ? "" : "%", part.name);
    Finding finding = test_.finding(
        Rule::RedefinedCapture, again.mark->line, part.whole,
        fmt::format("{} captures {} anew, so it accepts any value, and not just that of line {}. Write {}.",
                    quotation(part.whole), quotation(part.name), first.mark->line.value(), quotation(use)));
    // Sibling loops reuse the names of their arguments, so that a use would pass even where a definition was meant.
    const bool is_plain_result = semantics::trim({first.mark->rest.begin(), first.part.whole.begin()}).size() <= 1 &&
                                 role_of(first) == Role::Result;
    finding.mend = {.splices = {test_.editor.replace(written, use)},
                    .is_sure_if_met = is_plain_result && !again.mark->pattern().ends_with('{')};
    finding.is_weak = variables_[again.variable].last_user != nullptr || variables_[again.variable].is_repeated;
    finding.is_real_if_it_fails = true;
    findings_.push_back(std::move(finding));
  }

  void find_leaks(const Names& prefixes) {
    const auto is_read = [&](const Mark& mark) { return std::ranges::find(prefixes, mark.prefix) != prefixes.end(); };
    std::vector<const Mark*> labels;
    for (const Mark& mark : test_.marks.live) {
      if (mark.kind == Kind::Label && is_read(mark)) labels.push_back(&mark);
    }
    if (labels.size() < 2) return;
    std::vector<std::pair<const Mention*, std::size_t>> definitions(variables_.size());
    std::size_t block = 0;
    for (const Mention& mention : mentions_) {
      if (!is_read(*mention.mark)) continue;
      while (block < labels.size() && labels[block] < mention.mark) ++block;
      auto& [definition, its_block] = definitions[mention.variable];
      if (mention.defines() && mention.mark->kind != Kind::Not) {
        definition = &mention;
        its_block = block;
      } else if (!mention.defines() && definition != nullptr && its_block != 0 && its_block != block &&
                 !mention.part.name.starts_with('$')) {
        judge_leak(*definition, mention, std::span{labels}.subspan(its_block, block - its_block),
                   block < labels.size() ? labels[block] : nullptr);
        its_block = block;
      }
    }
  }

  /// Reports `use` if its value was captured in another function. `crossed` are the labels between `definition` and
  /// `use`.
  void judge_leak(const Mention& definition, const Mention& use, std::span<const Mark* const> crossed,
                  const Mark* next_label) {
    const Value value = value_of(definition);
    if (value == Value::Global || std::ranges::none_of(crossed, [&](const Mark* label) {
          return starts_function(*label, value != Value::Local);
        }))
      return;
    const std::string_view name = use.part.name;
    Finding finding =
        test_.finding(Rule::VariableLeak, use.mark->line, use.part.whole,
                      fmt::format("{} was captured on line {}, in another function, so here it matches "
                                  "only if the names happen to agree. Repeat that capture in this function.",
                                  quotation(name), definition.mark->line.value()));
    finding.is_weak = value == Value::Unknown;
    if (use.mark->kind != Kind::Not) {
      finding.mend.probe =
          fmt::format("CHECK-LABEL:{}\nCHECK-DAG:{}\nCHECK-DAG:{}\n", crossed.back()->rest,
                      only_with(name, definition.mark->rest, false), only_with(name, use.mark->rest, true));
      if (next_label != nullptr) finding.mend.probe += fmt::format("CHECK-LABEL:{}\n", next_label->rest);
      if (definition.mark->kind == Kind::Same || definition.mark->kind == Kind::Label) finding.mend.probe.clear();
    }
    findings_.push_back(std::move(finding));
  }

  const TestFile& test_;
  std::vector<Finding>& findings_;
  std::vector<Mention> mentions_;
  std::vector<Variable> variables_;
};

}  // namespace

void find_variable_faults(const TestFile& test, std::vector<Finding>& findings) { Variables{test, findings}.find(); }

}  // namespace checks::rules
