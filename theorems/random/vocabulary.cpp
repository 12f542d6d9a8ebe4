#include "theorems/random/vocabulary.hpp"

namespace theorems {
namespace {

std::string random_regex(Random& random, std::size_t depth = 0);

std::string regex_element(Random& random, std::size_t depth) {
  if (random.one_in(9)) return random.any({"^", "$", "[[:<:]]", "[[:>:]]"});
  const std::string atom = depth < 2 && random.one_in(6)
                               ? "(" + random_regex(random, depth + 1) + ")"
                               : random.any({"a", "b", "1", ".", "[ab]", "[^a]", "[0-9]", " ", "[[:space:]]",
                                             "[[:alpha:]]", "\\.", "\\d", "x", "[a-]"});
  return random.below(5) < 2 ? atom + random.any({"*", "*", "+", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"}) : atom;
}

std::string random_regex(Random& random, std::size_t depth) {
  std::string source = regex_element(random, depth);
  if (random.one_in(2)) source += regex_element(random, depth);
  if (random.one_in(4)) source += "|" + regex_element(random, depth);
  // A final brace would run into the two that close the regex.
  return source.ends_with('}') ? source + "()" : source;
}

}  // namespace

Vocabulary vocabulary_of(const oracle::Features& features, Vocabulary::Words favoured) {
  Vocabulary words{.favoured = std::move(favoured)};
  for (const oracle::Feature feature : features) {
    switch (feature) {
      case oracle::Feature::Next: words.suffixes.emplace_back("-NEXT"); break;
      case oracle::Feature::Same: words.suffixes.emplace_back("-SAME"); break;
      case oracle::Feature::Empty: words.suffixes.emplace_back("-EMPTY"); break;
      case oracle::Feature::Not: words.suffixes.emplace_back("-NOT"); break;
      case oracle::Feature::Dag: words.suffixes.emplace_back("-DAG"); break;
      case oracle::Feature::Label: words.suffixes.emplace_back("-LABEL"); break;
      case oracle::Feature::ImplicitNot: words.implicit_nots = {"b", "ab", "z"}; break;
      case oracle::Feature::Regex:
        words.piece_families.push_back({"{{a.*}}", "{{a*}}", "{{[ab]+}}", "{{a|ab}}", "{{b?}}"});
        break;
      case oracle::Feature::Capture:
        words.piece_families.push_back({"[[V:.]]", "[[V:.]]", "[[V]]", "[[W:a|b]]", "[[W]]"});
        break;
      case oracle::Feature::Split:
        words.piece_families.push_back({"[[V:a+]]{{a*}}b", "[[V:.*]][[W:.+]]", "b[[V]]", "[[V]]"});
        break;
      case oracle::Feature::Anchor:
        words.piece_families.push_back({"{{^}}a", "b{{$}}", "{{[[:<:]]}}b", "a{{[[:>:]]}}"});
        break;
      case oracle::Feature::Newline: words.piece_families.push_back({"{{[[:space:]]}}", "a{{[[:space:]]}}"}); break;
      case oracle::Feature::Cr: words.input_words.insert(words.input_words.end(), 2, "\r"); break;
      case oracle::Feature::DagRedefine: words.piece_families.push_back({"[[V]][[V:.]]"}); break;
    }
  }
  return words;
}

Vocabulary whole_language(Random& random) {
  Vocabulary words{.suffixes = {"", "-DAG", "-DAG", "-DAG", "-NOT", "-LABEL", "-COUNT-2", "{LITERAL}", "-DAG{LITERAL}",
                                "-NEXT", "-SAME", "-EMPTY"},
                   .input_words = {"a", "a", "a", "b", "b", "b", "ab", " ", " ", "\n", "\n", "\n", "0", "1", "2", "12",
                                   "x y", "-", "0x1f"},
                   .directives = {1, 5},
                   .most_pieces = 3,
                   .input_length = {4, 83},
                   .implicit_nots = {"b", "12", "{{^}}x", "x[[V]]", "{{b$}}"},
                   .defines = {"V=a", "W=1 ", "#N=1", "#%x,H=15", "$X=b", "#%d,S=-1"},
                   .switch_odds = 14,
                   .defines_before_use = !random.one_in(3),
                   .plants_matches = true,
                   .mistypes = true};
  if (random.one_in(5))
    words.input_words.insert(words.input_words.end(), {"\r", "\r\n", "\t", "  ", "\xe9", {"\0", 1}, "\\", "\"", "A"});

  Vocabulary::Words regexes;
  Vocabulary::Words captures{"[[V]]", "[[W]]", "[[$X]]"};
  for (const char* name : {"V", "V", "W", "$X"}) {
    regexes.push_back("{{" + random_regex(random) + "}}");
    captures.push_back(std::string{"[["} + name + ":" + random_regex(random) + "]]");
  }
  words.piece_families.insert(words.piece_families.end(), {regexes, regexes, captures, captures});
  words.piece_families.push_back(
      {"1", "12", "x y", "A", "-", "a\tb", "|", "{", "}", "]", "\"", "\xe9", "0x1f", "a b", "."});
  words.piece_families.push_back({"[[#N:]]", "[[#N:]]", "[[#N]]", "[[#N+1]]", "[[#N-2]]", "[[#N:N+1]]", "[[#]]",
                                  "[[#@LINE]]", "[[@LINE-1]]", "[[#div(N,N-1)]]", "[[#max(N, 2) - (1)]]",
                                  "[[#min(N,add(1,1))]]", "[[#$G:]]", "[[#$G]]"});
  words.piece_families.push_back({"[[#%x,H:]]", "[[#H]]", "[[#%X,H-5]]", "[[#%#x,H+16]]", "[[#%d,S:]]", "[[#S]]",
                                  "[[#%.2u,P:]]", "[[#P]]", "[[#%#x,Q:]]", "[[#Q]]", "[[#N+H]]", "[[#%u,sub(H,N)]]",
                                  "[[#%d, == mul(-1,S)]]"});
  return words;
}

void each_small_file(const Vocabulary& words, const std::function<bool(const RandomCase&)>& visit) {
  std::vector<RandomCase::Row> rows;
  for (const std::string& suffix : words.suffixes) {
    if (suffix == "-EMPTY") {
      rows.push_back({suffix, {}});
    } else {
      rows.insert(rows.end(), {{suffix, {"a"}}, {suffix, {"b"}}});
    }
  }
  std::vector<RandomCase> files(1);
  for (std::size_t next = 0; files[next].rows.size() < exhaustive_directives; ++next) {
    for (const RandomCase::Row& row : rows) {
      RandomCase longer = files[next];
      longer.rows.push_back(row);
      if (!visit(longer)) return;
      files.push_back(std::move(longer));
    }
  }
}

std::vector<std::string> small_inputs() {
  std::vector<std::string> inputs{"a", "b", "\n"};
  for (std::size_t next = 0; inputs[next].size() < exhaustive_bytes; ++next) {
    for (const char c : {'a', 'b', '\n'}) inputs.push_back(inputs[next] + c);
  }
  return inputs;
}

}  // namespace theorems
