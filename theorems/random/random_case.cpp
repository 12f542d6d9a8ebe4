#include "theorems/random/random_case.hpp"

#include "oracle/inputs/shrink_text.hpp"
#include "semantics/option_flags.hpp"

namespace theorems {
namespace {

using semantics::Options;

using semantics::Switch;
using semantics::switches;

template <class Item>
void erase_at(std::vector<Item>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Every case that is one step simpler than the given one, in its checks or its options.
std::vector<RandomCase> simpler_than(const RandomCase& made) {
  std::vector<RandomCase> all;
  for (std::size_t row = 0; row < made.rows.size(); ++row) erase_at(all.emplace_back(made).rows, row);
  for (const Switch& each : switches) {
    if (made.options.*each.option) all.emplace_back(made).options.*each.option = false;
  }
  for (const auto list : {&Options::implicit_nots, &Options::defines}) {
    for (std::size_t index = 0; index < (made.options.*list).size(); ++index)
      erase_at(all.emplace_back(made).options.*list, index);
  }
  for (std::size_t row = 0; row < made.rows.size(); ++row) {
    const std::vector<std::string>& pieces = made.rows[row].pieces;
    if (!made.rows[row].suffix.empty()) all.emplace_back(made).rows[row].suffix.clear();
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      if (pieces.size() > 1) erase_at(all.emplace_back(made).rows[row].pieces, piece);
      if (pieces[piece].size() == 1) continue;
      for (const char* letter : {"a", "b"}) all.emplace_back(made).rows[row].pieces[piece] = letter;
    }
  }
  return all;
}

}  // namespace

std::string RandomCase::checks() const {
  std::string text;
  for (const Row& row : rows) {
    text += "CHECK" + row.suffix + (row.pieces.empty() ? ":" : ": ");
    for (const std::string& piece : row.pieces) text += piece;
    text += '\n';
  }
  return text;
}

std::vector<std::string> RandomCase::flags() const { return as_flags(options); }

semantics::ParsedFile RandomCase::parse() const {
  return parse_check_file({"check", canonical(checks(), options.blanks())}, options);
}

RandomCase shrink(RandomCase made, const std::function<bool(const RandomCase&)>& keeps) {
  while (true) {
    made.input = oracle::shrink_text(made.input, [&](const std::string& input) {
      return !input.empty() && keeps({made.rows, input, made.options});
    });
    std::vector<RandomCase> simpler = simpler_than(made);
    const auto kept = std::ranges::find_if(simpler, keeps);
    if (kept == simpler.end()) return made;
    made = std::move(*kept);
  }
}

}  // namespace theorems
