#include "oracle/theorems/vocabulary.hpp"

namespace oracle {

Vocabulary::Vocabulary(const Features& features, std::vector<std::string> favoured) : favoured_(std::move(favoured)) {
  for (const Feature feature : features) {
    switch (feature) {
      case Feature::Next: suffixes_.emplace_back("-NEXT"); break;
      case Feature::Same: suffixes_.emplace_back("-SAME"); break;
      case Feature::Empty: suffixes_.emplace_back("-EMPTY"); break;
      case Feature::Not: suffixes_.emplace_back("-NOT"); break;
      case Feature::Dag: suffixes_.emplace_back("-DAG"); break;
      case Feature::Label: suffixes_.emplace_back("-LABEL"); break;
      case Feature::ImplicitNot: has_implicit_not_ = true; break;
      case Feature::Regex: piece_kinds_.push_back({"{{a.*}}", "{{a*}}", "{{[ab]+}}", "{{a|ab}}", "{{b?}}"}); break;
      case Feature::Capture: piece_kinds_.push_back({"[[V:.]]", "[[V:.]]", "[[V]]", "[[W:a|b]]", "[[W]]"}); break;
      case Feature::Split: piece_kinds_.push_back({"[[V:a+]]{{a*}}b", "[[V:.*]][[W:.+]]", "b[[V]]", "[[V]]"}); break;
      case Feature::Anchor: piece_kinds_.push_back({"{{^}}a", "b{{$}}", "{{[[:<:]]}}b", "a{{[[:>:]]}}"}); break;
      case Feature::Newline: piece_kinds_.push_back({"{{[[:space:]]}}", "a{{[[:space:]]}}"}); break;
      case Feature::Cr: input_bytes_ += "\r\r"; break;
      case Feature::DagRedefine: piece_kinds_.push_back({"[[V]][[V:.]]"}); break;
    }
  }
}

void Vocabulary::each_small_file(const std::function<bool(const Trial&)>& visit) const {
  std::vector<Trial::Row> rows;
  for (const std::string& suffix : suffixes_) {
    if (suffix == "-EMPTY") {
      rows.push_back({suffix, {}});
    } else {
      rows.insert(rows.end(), {{suffix, {"a"}}, {suffix, {"b"}}});
    }
  }
  std::vector<Trial> files(1);
  for (std::size_t next = 0; files[next].rows.size() < exhaustive_directives; ++next) {
    for (const Trial::Row& row : rows) {
      Trial longer = files[next];
      longer.rows.push_back(row);
      if (!visit(longer)) return;
      files.push_back(std::move(longer));
    }
  }
}

std::vector<std::string> Vocabulary::small_inputs() {
  std::vector<std::string> inputs{"a", "b", "\n"};
  for (std::size_t next = 0; inputs[next].size() < exhaustive_bytes; ++next) {
    for (const char c : {'a', 'b', '\n'}) inputs.push_back(inputs[next] + c);
  }
  return inputs;
}

Trial Vocabulary::random_trial(Dice& dice) const {
  // Each case draws on only some of the words, so that those it has meet each other often.
  std::vector<std::string> suffixes{""};
  for (const std::string& suffix : favoured_) suffixes.insert(suffixes.end(), 8, suffix);
  std::vector<std::string> pieces = piece_kinds_.front();
  for (std::size_t draw = 0; draw < 3; ++draw) {
    suffixes.insert(suffixes.end(), 2, dice.any_of(suffixes_));
    const std::vector<std::string>& more = dice.any_of(piece_kinds_);
    for (std::size_t copy = 0; copy < 3; ++copy) pieces.push_back(dice.any_of(more));
  }
  Trial trial;
  for (std::size_t rows = 2 + dice.below(3); rows > 0; --rows) {
    Trial::Row& row = trial.rows.emplace_back(Trial::Row{dice.any_of(suffixes), {}});
    const bool follows = row.suffix == "-NEXT" || row.suffix == "-SAME" || row.suffix == "-EMPTY";
    if (follows && trial.rows.size() == 1) row.suffix.clear();
    for (std::size_t count = row.suffix == "-EMPTY" ? 0 : 1 + (dice.below(4) / 3); count > 0; --count)
      row.pieces.push_back(dice.any_of(pieces));
  }
  for (std::size_t bytes = 4 + dice.below(12); bytes > 0; --bytes) trial.input += dice.any_of(input_bytes_);
  if (has_implicit_not_ && dice.one_in(3)) trial.options.implicit_nots.push_back(dice.any({"b", "ab", "z"}));
  return trial;
}

}  // namespace oracle
