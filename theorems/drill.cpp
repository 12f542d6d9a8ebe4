#include "theorems/drill.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "oracle/explain.hpp"
#include "oracle/features.hpp"
#include "theorems/random/random.hpp"

namespace theorems {
namespace {

/// There are few opcodes, so that a check often has more than one line to choose from.
constexpr std::array<std::string_view, 6> opcodes{"add", "sub", "mul", "shl", "xor", "load"};

struct Instruction {
  std::string opcode;
  std::string result;
  std::string operand;

  [[nodiscard]] std::string text() const {
    if (opcode == "load") return fmt::format("  {} = load i32, ptr @table\n", result);
    return fmt::format("  {} = {} i32 {}, %y\n", result, opcode, operand);
  }
};

/// Makes up functions and checks that describe them. It may then change one opcode in each function, so that the checks
/// no longer fit.
class Author {
 public:
  Author(Random& random, Difficulty difficulty, Topic topic)
      : random_(random), difficulty_(difficulty), topic_(topic) {}

  Problem write() && {
    if (difficulty_ != Difficulty::Hard) {
      function("scale", difficulty_ == Difficulty::Easy ? 6 : 8);
    } else {
      function("scale", 5);
      function("blend", 5);
    }
    return std::move(problem_);
  }

 private:
  void function(std::string_view name, std::size_t size) {
    body_.clear();
    for (std::size_t index = 0; index < size; ++index) {
      const std::string opcode{random_.any_of(opcodes)};
      body_.push_back({opcode, fmt::format("%t{}", index + 1), index == 0 ? "%x" : body_.back().result});
    }
    if (difficulty_ == Difficulty::Hard) check("-LABEL", fmt::format("@{}(", name));
    for (std::size_t at = random_.below(3); at + 1 < size; at += random_.below(2)) at += check_from(at);
    if (random_.one_in(2)) check("", "ret");

    if (random_.one_in(3)) {
      const std::size_t changed = random_.below(size);
      body_[changed].opcode = random_.any_of(opcodes);
    }
    problem_.input += fmt::format("define i32 @{}(i32 %x, i32 %y) {{\n", name);
    if (difficulty_ == Difficulty::Hard && name == "scale" && random_.one_in(6))
      problem_.input += "  %warm = call i32 @blend(i32 0, i32 0)\n";
    for (const Instruction& instruction : body_) problem_.input += instruction.text();
    problem_.input += fmt::format("  ret i32 {}\n}}\n", body_.back().result);
  }

  /// Returns how many instructions the new checks cover.
  std::size_t check_from(std::size_t at) {
    constexpr std::array<std::size_t, 3> forms{2, 4, 6};
    const Instruction& first = body_[at];
    const Instruction& second = body_[at + 1];
    if (topic_ != Topic::Any && random_.one_in(2)) return check_on_topic(first, second);
    switch (random_.below(forms.at(static_cast<std::size_t>(difficulty_)))) {
      case 0: check("", first.opcode); return 1;
      case 1:
        check("", first.opcode);
        check("-NEXT", second.opcode);
        return 2;
      case 2:
        check("-DAG", second.opcode);
        check("-DAG", random_.one_in(2) ? first.opcode : first.result + " = " + first.opcode);
        return 2;
      case 3:
        check("", first.opcode);
        check("-NOT", random_.any_of(opcodes));
        return 1;
      case 4:
        body_[at + 1].opcode = first.opcode;
        check("-COUNT-2", first.opcode);
        return 2;
      default:
        check("", "[[V:%t[0-9]]] = " + first.opcode);
        check("", (second.opcode == "load" ? "" : second.opcode + " ") + "i32 [[V]]");
        return 2;
    }
  }

  std::size_t check_on_topic(const Instruction& first, const Instruction& second) {
    const std::string last_operand = first.opcode == "load" ? "@table" : "%y";
    if (topic_ == Topic::Same) {
      check("", first.opcode);
      check("-SAME", first.opcode == "load" || random_.one_in(4) ? last_operand : first.operand + ",");
      return 1;
    }
    switch (random_.below(3)) {
      case 0:
        check("", fmt::format("{{{{{}|{}}}}} i32", first.opcode, random_.any_of(opcodes)));
        check("-NEXT", second.opcode);
        return 2;
      case 1:
        check("", first.opcode + " {{.*}}");
        check("", last_operand);
        return 1;
      default:
        check("", first.opcode + " {{[^,]*}}");
        check("", last_operand);
        return 1;
    }
  }

  void check(std::string_view suffix, std::string_view pattern) {
    problem_.checks += fmt::format("CHECK{}: {}\n", suffix, pattern);
  }

  Random& random_;
  Difficulty difficulty_;
  Topic topic_;
  std::vector<Instruction> body_;
  Problem problem_;
};

bool suits(const semantics::CheckFile& file, Difficulty difficulty, Topic topic) {
  const oracle::Features features = oracle::features_of(file);
  const auto is_count = [](const semantics::Directive& each) { return each.count > 1; };
  if (file.directives.size() < 3) return false;
  if (topic != Topic::Any && !features.contains(topic == Topic::Same ? oracle::Feature::Same : oracle::Feature::Regex))
    return false;
  switch (difficulty) {
    case Difficulty::Easy: return topic != Topic::Any || features.contains(oracle::Feature::Next);
    case Difficulty::Medium: return features.contains(oracle::Feature::Dag) && features.contains(oracle::Feature::Not);
    case Difficulty::Hard:
      return features.contains(oracle::Feature::Capture) && std::ranges::any_of(file.directives, is_count);
  }
  return false;
}

}  // namespace

Problem make_problem(std::uint32_t seed, Difficulty difficulty, Topic topic) {
  Random random{seed};
  const oracle::Verdict wanted =
      random.any_of(std::array{oracle::Verdict::Pass, oracle::Verdict::Pitfall, oracle::Verdict::Mismatch});
  // Only the verdict may decide which problem is kept: the solver's choice of matches can vary with Z3's version.
  while (true) {
    Problem problem = Author{random, difficulty, topic}.write();
    const semantics::ParsedFile parsed = semantics::parse_check_file({"checks", problem.checks}, {});
    if (parsed.refusal || !suits(parsed.file, difficulty, topic)) continue;
    const semantics::Source input{"input", canonical(problem.input, semantics::Blanks::Fold)};
    if (oracle::find_pitfall(parsed.file, input, semantics::no_deadline).verdict == wanted) return problem;
  }
}

}  // namespace theorems
