#include "theorems/generated_checks.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>
#include <map>
#include <set>

#include "checks/generate/function_checks.hpp"
#include "theorems/random/random.hpp"

namespace theorems {
namespace {

// A function body is kept as lines of words, so that this test can decide what counts as a renaming without relying on
// the parser of the generator that it tests.
using Words = std::vector<std::string>;
using Body = std::vector<Words>;

constexpr std::array instructions{"%a = add i32 %x , 1",    "%b = mul i32 %a , %a",  "%b2 = call i32 @g( i32 %x )",
                                  "call void @g( i32 %b )", "store i32 17 , ptr %x", "ret i32 %x"};
constexpr const char* instruction_with_string = R"(call void asm "a b" , ""())";
constexpr std::array other_words{"1", "17", "tail", "%x", "%a", "%b", "%b2", "%new", "[[a]]", "{{.*}}"};

Words words_of(std::string_view line) {
  Words words;
  return boost::split(words, line, [](char c) { return c == ' '; });
}

std::string text_of(const Body& body, const std::string& argument = "%x") {
  std::string text = "define i32 @f(i32 " + argument + ") {\n";
  for (const Words& line : body) text += "  " + boost::join(line, " ") + "\n";
  return text + "}\n";
}

/// Renames values canonically: the argument becomes `%0`, and the others are numbered in order of first mention. Two
/// bodies differ only by a renaming if this makes them equal.
Body numbered(Body body) {
  std::map<std::string, std::size_t> numbers{{"%x", 0}};
  for (Words& line : body) {
    for (std::string& word : line) {
      if (word.starts_with('%')) word = "%" + std::to_string(numbers.try_emplace(word, numbers.size()).first->second);
    }
  }
  return body;
}

/// Whether `changed` is `body` with two values given the same name. The theorem excludes that: it is not valid IR, and
/// FileCheck cannot require two variables to differ.
bool merges_names(const Body& body, const Body& changed) {
  std::map<std::string, std::string> renaming{{"%x", "%x"}};
  const auto agree = [&](const std::string& old, const std::string& word) {
    return old.starts_with('%') ? word.starts_with('%') && renaming.try_emplace(old, word).first->second == word
                                : old == word;
  };
  return numbered(body) != numbered(changed) &&
         std::ranges::equal(body, changed, [&](const Words& one, const Words& other) {
           return std::ranges::equal(one, other, agree);
         });
}

/// Gives the argument and each value that the body defines a name that needs quotes.
Body with_quoted_names(Body body) {
  std::set<std::string> defined{"%x"};
  for (const Words& line : body) {
    if (line.size() > 1 && line[1] == "=") defined.insert(line.front());
  }
  for (Words& line : body) {
    for (std::string& word : line) {
      if (word.starts_with('%') && defined.contains(word)) word = "%\"a " + word.substr(1) + "\"";
    }
  }
  return body;
}

/// Whether some line has more than one word before its `=`. No tool prints that.
bool is_malformed(const Body& body) {
  return std::ranges::any_of(body, [](const Words& line) {
    return std::ranges::find(line, "=") - line.begin() > 1 && std::ranges::count(line, "=") > 0;
  });
}

/// Each body with one word or one line added, dropped or changed.
std::vector<Body> changes_of(const Body& body) {
  std::vector<Body> all;
  const auto at = [](auto& items, std::size_t index) { return items.begin() + static_cast<std::ptrdiff_t>(index); };
  for (std::size_t line = 0; line < body.size(); ++line) {
    for (std::size_t word = body[line].size() + 1; word-- > 0;) {
      for (const char* other : other_words) {
        if (word < body[line].size()) all.emplace_back(body)[line][word] = other;
        Words& longer = all.emplace_back(body)[line];
        longer.insert(at(longer, word), other);
      }
      if (word == body[line].size()) continue;
      Words& shorter = all.emplace_back(body)[line];
      shorter.erase(at(shorter, word));
    }
    all.push_back(body);
    all.back().erase(at(all.back(), line));
  }
  for (std::size_t line = 0; line <= body.size(); ++line) {
    for (const char* instruction : instructions) {
      all.push_back(body);
      all.back().insert(at(all.back(), line), words_of(instruction));
    }
  }
  return all;
}

/// The textbook form of Algorithm 12.4.8, which `--allow lesson` selects: no anchors, `%.*` for a name, and no check of
/// the closing brace.
RandomCase lessons_checks(const Body& body) {
  RandomCase test_case{.rows = {{"-LABEL", {"define i32 @f("}}, {"-SAME", {"i32 [[V0:%.*]]) {"}}}};
  std::set<std::string> bound{"%0"};
  for (Words line : numbered(body)) {
    for (std::string& word : line) {
      if (word.starts_with('%')) word = "[[V" + word.substr(1) + (bound.insert(word).second ? ":%.*]]" : "]]");
    }
    test_case.rows.push_back({"-NEXT", {boost::join(line, " ")}});
  }
  return test_case;
}

RandomCase our_checks(const Body& body, bool match_full_lines) {
  const std::string output = text_of(body);
  const outputs::Part function = outputs::read_functions(output, "ir").parts.front();
  RandomCase test_case{.options = {.match_full_lines = match_full_lines}};
  for (const checks::generate::Check& check : checks::generate::write_checks(
           function, checks::generate::natural_names(function, {}), {{}, match_full_lines, match_full_lines}))
    test_case.rows.push_back({check.suffix, {check.text.substr(1)}});
  return test_case;
}

class GeneratedChecksExperimenter {
 public:
  GeneratedChecksExperimenter(const Hypothesis* dropped, const Engines& engines)
      : engines_(engines), experiment_{.dropped = dropped} {}

  Experiment run(Effort effort) && {
    constexpr std::size_t changes_per_body = 200;
    // Most bodies below are not valid IR. A refutation is more convincing with one that is, so those come first.
    const Body valid{words_of("%a = add i32 %x , 1"), words_of("ret i32 %a")};
    std::vector<Body> other_constants;
    for (const char* constant : {"2", "-1", "17"}) other_constants.emplace_back(valid).front().back() = constant;
    test(valid, other_constants, false, experiment_.small);
    std::vector<Body> bodies{{}};
    for (std::size_t next = 0; bodies[next].size() < 2; ++next) {
      for (const char* instruction : instructions) {
        Body longer = bodies[next];
        longer.push_back(words_of(instruction));
        bodies.push_back(std::move(longer));
      }
    }
    for (const Body& body : std::span{bodies}.subspan(1)) {
      for (const bool match_full_lines : {false, true})
        test(body, changes_of(body), match_full_lines, experiment_.small);
    }
    const Body with_string{words_of(instruction_with_string)};
    test(with_string, changes_of(with_string), true, experiment_.small);
    for (Random random{effort.seed}; !experiment_.counterexample && experiment_.random.tried < effort.random_cases;) {
      Body body;
      for (std::size_t lines = 3 + random.below(4); lines > 0; --lines)
        body.push_back(words_of(random.any_of(instructions)));
      for (std::size_t times = random.below(3); times > 0; --times) body = Body{random.any_of(changes_of(body))};
      if (is_malformed(body)) continue;
      const std::vector<Body> all = changes_of(body);
      std::vector<Body> some;
      while (some.size() + 2 < changes_per_body) some.push_back(random.any_of(all));
      test(body, some, random.one_in(2), experiment_.random);
    }
    return std::move(experiment_);
  }

 private:
  [[nodiscard]] bool drops(std::string_view name) const {
    return experiment_.dropped != nullptr && experiment_.dropped->name == name;
  }

  void test(const Body& body, const std::vector<Body>& changes, bool match_full_lines, Count& count) {
    RandomCase test_case = drops("lesson") ? lessons_checks(body) : our_checks(body, match_full_lines);
    const semantics::ParsedFile parsed = test_case.parse();
    const auto expect = [&](bool should_pass, const std::string& output, std::string_view failure) {
      if (experiment_.counterexample) return;
      ++count.tried;
      if (failure.empty()) return;
      ++count.met_hypotheses;
      test_case.input = output;
      if (parsed.refusal || engines_.greedy(
                                parsed.file, test_case.canonical_input(), [](const auto&, const auto&) {},
                                semantics::no_deadline) != should_pass)
        experiment_.counterexample = {test_case, failure};
    };
    expect(true, text_of(body), "The checks fail on the output that they came from.");
    expect(true, text_of(numbered(body), "%0"), "The checks fail on a mere renaming.");
    expect(true, text_of(with_quoted_names(body), "%\"a x\""), "The checks fail on a mere renaming.");
    if (const std::size_t at = text_of(body).find("\"a b"); at != std::string::npos)
      expect(false, text_of(body).insert(at + 2, " "),
             drops("blanks") ? "The checks pass on a body with another string." : "");
    for (const Body& changed : changes) {
      const bool is_renaming = numbered(changed) == numbered(body);
      const std::string_view failure = is_renaming ? "The checks fail on a mere renaming."
                                                   : "The checks pass on a body that differs by more than a renaming.";
      expect(is_renaming, text_of(changed),
             merges_names(body, changed) || (is_malformed(changed) && !drops("malformed")) ? "" : failure);
    }
  }

  const Engines& engines_;
  Experiment experiment_;
};

}  // namespace

Experiment test_generated_checks(const Hypothesis* dropped, Effort effort, const Engines& engines) {
  return GeneratedChecksExperimenter{dropped, engines}.run(effort);
}

}  // namespace theorems
