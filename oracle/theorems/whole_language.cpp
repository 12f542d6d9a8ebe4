#include "oracle/theorems/whole_language.hpp"

#include "oracle/dice.hpp"
#include "oracle/hunt/specimens.hpp"

namespace oracle {
namespace {

constexpr std::size_t most_planted_bytes = 1000;

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : dice_(seed) {}

  Trial generate() && {
    for (std::size_t rows = 1 + dice_.below(5); rows > 0; --rows) add_row();
    if (dice_.one_in(10)) mistype();
    choose_options(trial_.options);
    is_odd_ = dice_.one_in(5);
    if (dice_.one_in(2)) plant_matches();
    if (trial_.input.empty()) trial_.input = noise(4 + dice_.below(80));
    return std::move(trial_);
  }

 private:
  std::string noise(std::size_t words) {
    std::string text;
    for (; words > 0; --words) {
      text += is_odd_ && dice_.one_in(4) ? dice_.any({"\r", "\r\n", "\t", "  ", "\xe9", {"\0", 1}, "\\", "A"})
                                         : dice_.any({"a", "a", "a", "b", "b", "b", "ab", " ", " ", "\n", "\n", "\n",
                                                      "0", "1", "2", "12", "x y", "-", "0x1f"});
    }
    return text;
  }

  /// Noise alone seldom gets past the first directives, so half of the inputs are made from the patterns.
  void plant_matches() {
    const semantics::ParsedFile parsed = trial_.parse();
    if (parsed.refusal) return;
    const std::string plain = hunt::plain_input(parsed.file, dice_.below(20), most_planted_bytes).value_or("");
    for (const char c : plain) {
      if (c != '\n' || !dice_.one_in(10)) trial_.input += c;
      if (c == '\n' && dice_.one_in(5)) trial_.input += noise(1 + dice_.below(3));
    }
    if (dice_.one_in(4)) trial_.input.insert(0, plain.substr(dice_.below(plain.size() + 1)));
  }

  void choose_options(semantics::Options& options) {
    for (bool* option : {&options.strict_whitespace, &options.match_full_lines, &options.ignore_case,
                         &options.enable_var_scope, &options.allow_dag_overlap}) {
      *option = dice_.one_in(14);
    }
    if (dice_.one_in(10)) options.implicit_nots.push_back(dice_.any({"b", "12", "{{^}}x", "x[[V]]", "{{b$}}"}));
    for (const char* define : {"V=a", "W=1 ", "#N=1", "#%x,H=15", "$X=b", "#%d,S=-1"}) {
      if (dice_.one_in(3)) options.defines.emplace_back(define);
    }
  }

  void add_row() {
    Trial::Row row{
        dice_.any({"", "", "", "", "-DAG", "-DAG", "-DAG", "-NOT", "-LABEL", "-COUNT-2", "{LITERAL}", "-DAG{LITERAL}"}),
        {}};
    if (has_positive_ && dice_.one_in(4)) row.suffix = dice_.any({"-NEXT", "-NEXT", "-SAME", "-SAME", "-EMPTY"});
    has_positive_ = has_positive_ || (!row.suffix.starts_with("-DAG") && row.suffix != "-NOT");
    for (std::size_t pieces = row.suffix == "-EMPTY" ? 0 : 1 + (dice_.below(7) / 3); pieces > 0; --pieces)
      row.pieces.push_back(row.suffix == "-LABEL" ? label_piece() : piece());
    trial_.rows.push_back(std::move(row));
  }

  std::string text() {
    return dice_.one_in(8) ? dice_.any({"x y", "A", "-", "a\tb", "|", "\xe9", "0x1f", "a b", "."})
                           : dice_.any({"a", "b", "a", "b", "ab", "1"});
  }

  std::string label_piece() {
    if (dice_.one_in(10)) return "[[#N:]]";
    return dice_.one_in(4) ? "{{" + regex(0) + "}}" : text();
  }

  std::string piece() {
    const std::size_t kind = dice_.below(20);
    if (kind < 8) return text();
    if (kind < 12) return "{{" + regex(0) + "}}";
    if (kind < 17) {
      const std::string name = dice_.any({"V", "V", "W", "$X"});
      return "[[" + name + (kind < 15 ? ":" + regex(0) : "") + "]]";
    }
    return dice_.any({"[[#N:]]",
                      "[[#N:]]",
                      "[[#N]]",
                      "[[#N+1]]",
                      "[[#N-2]]",
                      "[[#%x,H:]]",
                      "[[#H]]",
                      "[[#%X,H-5]]",
                      "[[#%d,S:]]",
                      "[[#S]]",
                      "[[#%.2u,P:]]",
                      "[[#%#x,H+16]]",
                      "[[#%#x,Q:]]",
                      "[[#@LINE]]",
                      "[[@LINE-1]]",
                      "[[#N:N+1]]",
                      "[[#]]",
                      "[[#div(N,N-1)]]",
                      "[[#max(N, 2) - (1)]]",
                      "[[#min(N,add(1,1))]]",
                      "[[#%u,sub(H,N)]]",
                      "[[#$G:]]",
                      "[[#%d, == mul(-1,S)]]"});
  }

  std::string regex(std::size_t depth) {
    std::string source = element(depth);
    if (dice_.one_in(2)) source += element(depth);
    if (dice_.one_in(4)) source += "|" + element(depth);
    // A final brace would run into the two that close the regex.
    return source.ends_with('}') ? source + "()" : source;
  }

  std::string element(std::size_t depth) {
    if (dice_.one_in(9)) return dice_.any({"^", "$", "[[:<:]]", "[[:>:]]"});
    const std::string atom = depth < 2 && dice_.one_in(6)
                                 ? "(" + regex(depth + 1) + ")"
                                 : dice_.any({"a", "b", "1", ".", "[ab]", "[^a]", "[0-9]", " ", "[[:space:]]",
                                              "[[:alpha:]]", "\\.", "\\d", "x", "[a-]"});
    return dice_.below(5) < 2 ? atom + dice_.any({"*", "*", "+", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"}) : atom;
  }

  void mistype() {
    Trial::Row& row = trial_.rows[dice_.below(trial_.rows.size())];
    if (row.pieces.empty() || dice_.one_in(5)) {
      row.suffix = dice_.any({"_NEXT", "-NOT-DAG", "-COUNT-0", "-NXT", " ", "-NEXT", "-EMPTY"});
      return;
    }
    std::string& piece = row.pieces[dice_.below(row.pieces.size())];
    const std::size_t at = dice_.below(piece.size() + 1);
    piece.insert(at, dice_.any({"{{", "}}", "[[", "]]", "(", ")", "[", "]", "*",   "\\", ",",  "#",
                                ":",  "%",  "@",  "$",  "-", "+", " ", "|", "\\1", "^",  "\r", "9"}));
  }

  Dice dice_;
  Trial trial_;
  bool has_positive_ = false;
  bool is_odd_ = false;
};

}  // namespace

Trial any_trial(std::uint32_t seed) { return Generator{seed}.generate(); }

}  // namespace oracle
