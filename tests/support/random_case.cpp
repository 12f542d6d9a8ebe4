#include "tests/support/random_case.hpp"

#include <cstdlib>
#include <random>
#include <string_view>
#include <vector>

namespace tests {
namespace {

using Words = std::vector<std::string_view>;

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  RandomCase generate() {
    choose_features();
    RandomCase made;
    for (std::size_t directives = 2 + below(4); directives > 0; --directives) made.checks += directive();
    for (std::size_t bytes = 5 + below(10); bytes > 0; --bytes) made.input += any(alphabet_);

    const auto maybe = [&](bool& option, std::string_view flag) {
      option = below(10) == 0;
      if (option) made.flags.append(" --").append(flag);
    };
    maybe(made.options.enable_var_scope, "enable-var-scope");
    maybe(made.options.allow_dag_overlap, "allow-deprecated-dag-overlap");
    maybe(made.options.ignore_case, "ignore-case");
    if (below(3) == 0) maybe(made.options.match_full_lines, "match-full-lines");
    if (below(10) == 0) {
      made.options.implicit_nots.emplace_back(any({"ab", "b", "{{^}}a"}));
      made.flags += " --implicit-check-not=" + made.options.implicit_nots.back();
    }
    return made;
  }

 private:
  /// Each case uses only some features, so that those it has meet each other often.
  void choose_features() {
    const auto maybe = [&](Words& list, const Words& more) {
      const bool chosen = below(3) == 0;
      if (chosen) list.insert(list.end(), more.begin(), more.end());
      return chosen;
    };
    maybe(kinds_, {"-NEXT", "-SAME", "-NEXT", "-SAME", "-EMPTY"});
    maybe(kinds_, {"-DAG", "-DAG", "-DAG", "-DAG", "-DAG"});
    maybe(kinds_, {"-NOT", "-NOT"});
    maybe(kinds_, {"-LABEL", "-LABEL"});
    maybe(kinds_, {"-COUNT-2", "-NOT", "-NEXT", "-DAG"});
    maybe(plain_, {"{{.*}}", "{{a*}}", "{{[ab]+}}", "{{a|ab}}", "{{b?}}", "{{.}}", "{{[[:space:]]}}"});
    maybe(plain_, {"{{^}}", "{{$}}", "{{[[:<:]]}}", "{{[[:>:]]}}", "{{^a|b$}}"});
    maybe(variables_, {"[[V:.]]", "[[V:[ab]+]]", "[[W:.*]]", "[[V]]", "[[V]]", "[[W]]"});
    if (maybe(variables_, {"[[#N:]]", "[[#M:]]", "[[#N+1]]", "[[#N-1]]", "[[#N+M]]", "[[#N:N+1]]"})) {
      alphabet_.insert(alphabet_.end(), {"0", "1", "1", "2"});
      plain_.emplace_back("[[#]]");
    }
    if (below(8) == 0) alphabet_.insert(alphabet_.end(), {"\r", "A"});
  }

  std::string directive() {
    std::string_view kind = any(kinds_);
    if (!has_positive_ && (kind == "-NEXT" || kind == "-SAME" || kind == "-EMPTY")) kind = "";
    has_positive_ = has_positive_ || (kind != "-DAG" && kind != "-NOT");
    std::string pattern;
    for (std::size_t pieces = kind == "-EMPTY" ? 0 : 1 + (below(5) / 3) + (below(8) / 7); pieces > 0; --pieces) {
      std::string_view piece = any(variables_.empty() || below(3) == 0 ? plain_ : variables_);
      if (kind == "-LABEL" && piece.starts_with("[[") && piece != "[[#N:]]") piece = any(plain_);
      pattern += defined_first(piece, kind);
    }
    return "CHECK" + std::string{kind} + ": " + pattern + "\n";
  }

  /// Mostly turns a use of a variable that has no definition yet into its definition.
  std::string defined_first(std::string_view piece, std::string_view kind) {
    for (const char name : std::string_view{"VWNM"}) {
      if (piece.find(name) == std::string_view::npos || defined_.find(name) != std::string::npos || below(12) == 0)
        continue;
      if (kind == "-NOT") return "a";
      defined_ += name;
      if (piece.ends_with(":]]") || (name >= 'V' && piece.find(':') != std::string_view::npos)) break;
      return name >= 'V' ? std::string{"[["} + name + ":[ab]+]]" : std::string{"[[#"} + name + ":]]";
    }
    return std::string{piece};
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::string_view any(const Words& words) { return words[below(words.size())]; }

  std::mt19937 random_;
  Words kinds_{"", ""};
  Words plain_{"a", "b", "a", "b", "ab"};
  Words variables_;
  Words alphabet_{"a", "a", "a", "b", "b", "b", " ", "\n", "\n"};
  std::string defined_;
  bool has_positive_ = false;
};

}  // namespace

RandomCase random_case(std::uint32_t seed) { return Generator{seed}.generate(); }

std::uint32_t scaled(std::uint32_t usual) {
  const char* scale = std::getenv("WHYCHECK_TEST_SCALE");
  return scale == nullptr ? usual : usual * static_cast<std::uint32_t>(std::stoul(scale));
}

}  // namespace tests
