#include "theorems/random/generator.hpp"

#include "oracle/inputs/samples.hpp"
#include "semantics/option_flags.hpp"

namespace theorems {
namespace {

class CaseGenerator {
 public:
  CaseGenerator(const Vocabulary& words, Random& random) : words_(words), random_(random) {}

  RandomCase generate() && {
    add_directives();
    case_.input = noise(within(words_.input_length));
    choose_options();
    if (words_.mistypes && random_.one_in(8)) mistype();
    if (words_.plants_matches && random_.one_in(2)) plant_matches();
    return std::move(case_);
  }

 private:
  std::size_t within(Vocabulary::Range range) { return range.least + random_.below(range.most - range.least + 1); }

  void add_directives() {
    Vocabulary::Words suffixes{""};
    for (const std::string& suffix : words_.favoured) suffixes.insert(suffixes.end(), 8, suffix);
    Vocabulary::Words pieces = words_.piece_families.front();
    for (std::size_t draw = 0; draw < 3; ++draw) {
      suffixes.insert(suffixes.end(), 2, random_.any_of(words_.suffixes));
      const Vocabulary::Words& family = random_.any_of(words_.piece_families);
      for (std::size_t copy = 0; copy < 3; ++copy) pieces.push_back(random_.any_of(family));
    }
    for (std::size_t rows = within(words_.directives); rows > 0; --rows) {
      RandomCase::Row& row = case_.rows.emplace_back(RandomCase::Row{random_.any_of(suffixes), {}});
      const bool follows = row.suffix == "-NEXT" || row.suffix == "-SAME" || row.suffix == "-EMPTY";
      if (follows && case_.rows.size() == 1) row.suffix.clear();
      // Most patterns have one piece.
      for (std::size_t count = row.suffix == "-EMPTY" ? 0 : 1 + (random_.below((3 * words_.most_pieces) - 2) / 3);
           count > 0; --count) {
        const std::string& piece = random_.any_of(pieces);
        row.pieces.push_back(words_.defines_before_use ? well_placed(piece, row.suffix) : piece);
      }
    }
  }

  /// Replaces a piece that would make the case fail trivially. A use of a variable that is still undefined usually
  /// becomes its definition, and a variable in a label becomes plain text.
  std::string well_placed(const std::string& piece, std::string_view suffix) {
    if (!piece.starts_with("[[")) return piece;
    if (suffix == "-LABEL" && piece != "[[#N:]]") return "a";
    for (const char name : std::string_view{"VWNM"}) {
      const bool is_new =
          piece.substr(0, 4).find(name) != std::string::npos && defined_.find(name) == std::string::npos;
      if (!is_new || random_.one_in(12)) continue;
      if (suffix == "-NOT") return "a";
      defined_ += name;
      const bool is_number = name < 'V';
      if (is_number ? piece.ends_with(":]]") : piece.find(':') != std::string::npos) break;
      return is_number ? std::string{"[[#"} + name + ":]]" : std::string{"[["} + name + ":[ab]+]]";
    }
    return piece;
  }

  std::string noise(std::size_t length) {
    std::string text;
    for (; length > 0; --length) text += random_.any_of(words_.input_words);
    return text;
  }

  void choose_options() {
    semantics::Options& options = case_.options;
    if (!words_.implicit_nots.empty() && random_.one_in(words_.switch_odds > 0 ? words_.switch_odds : 3))
      options.implicit_nots.push_back(random_.any_of(words_.implicit_nots));
    for (const std::string& define : words_.defines) {
      if (random_.one_in(3)) options.defines.push_back(define);
    }
    if (words_.switch_odds == 0) return;
    for (const semantics::Switch& each : semantics::switches) options.*each.option = random_.one_in(words_.switch_odds);
  }

  void mistype() {
    RandomCase::Row& row = case_.rows[random_.below(case_.rows.size())];
    if (row.pieces.empty() || random_.one_in(5)) {
      row.suffix = random_.any({"_NEXT", "-NOT-DAG", "-COUNT-0", "-COUNT-2x", "-COUNT-1", "-NXT", " ", "-NEXT",
                                "-EMPTY", "-DAG{ LITERAL }", "-B", "-B-NOT"});
      return;
    }
    std::string& piece = row.pieces[random_.below(row.pieces.size())];
    const std::size_t at = random_.below(piece.size() + 1);
    const std::size_t overwritten = random_.below(2);
    piece.replace(at, overwritten,
                  random_.any({"{{", "}}", "[[", "]]", "(", ")", "[", "]", "*",   "\\",   "{1", ",",  "#",
                               ":",  "%",  "@",  "$",  "-", "+", " ", "|", "\\1", "[:",   ":]", "[.", ".]",
                               "[=", "=]", "==", "0x", ".", "^", "V", "N", "\r",  "add(", "9"}));
  }

  /// Builds the input from the patterns, with some noise. Purely random input seldom gets past the first directives.
  void plant_matches() {
    constexpr std::size_t most_bytes = 1000;
    const semantics::ParsedFile parsed = case_.parse();
    const std::string plain =
        parsed.refusal ? "" : oracle::plain_input(parsed.file, random_.below(20), most_bytes).value_or("");
    std::string input;
    for (const char c : plain) {
      if (c != '\n' || !random_.one_in(10)) input += c;
      if (c == '\n' && random_.one_in(5)) input += noise(1 + random_.below(3));
    }
    if (random_.one_in(4)) input.insert(0, plain.substr(random_.below(plain.size() + 1)));
    if (!input.empty()) case_.input = std::move(input);
  }

  const Vocabulary& words_;
  Random& random_;
  RandomCase case_;
  std::string defined_;
};

}  // namespace

RandomCase random_case(const Vocabulary& words, Random& random) { return CaseGenerator{words, random}.generate(); }

RandomCase any_case(std::uint32_t seed) {
  Random random{seed};
  return random_case(whole_language(random), random);
}

}  // namespace theorems
