#include "checks/rules/audit/mutate.hpp"

namespace checks::rules {
namespace {

using semantics::Line;
using semantics::Span;

/// The budget of bytes that greedy may read over all mutants. If an output needs more, only every n-th line is mutated.
constexpr std::size_t most_work = 600'000'000;
constexpr std::size_t mutants_per_line = 10;
constexpr std::size_t most_words_per_line = 40;

std::vector<MutatedBlock> blocks_of(const PassingCall& call) {
  std::vector<MutatedBlock> blocks{{.first = Line{1}}};
  for (const semantics::DirectiveId id : call.file.directives.ids()) {
    if (call.file.directives[id].kind != semantics::Kind::Label) continue;
    const Line line = call.line_of(call.run.matches[id].front().span);
    blocks.back().last = line - 1;
    if (line == blocks.back().first) blocks.pop_back();
    blocks.push_back({.label = call.file.directives[id].line, .first = line});
  }
  blocks.back().last = call.input.last_line();
  return blocks;
}

/// A replacement for `c` that is in the same character class, such as `[0-9]` or `[a-f]`, so that a wildcard accepts
/// both. It also differs from `c` under --ignore-case.
char neighbour_of(char c) {
  if (c == '9' || c == 'f' || c == 'z' || c == 'F' || c == 'Z') return static_cast<char>(c - 1);
  return c == '_' ? 'x' : static_cast<char>(c + 1);
}

void mutate_line(PassingCall& call, Line line, MutatedBlock& block) {
  const auto bare = [](std::string_view whole) {
    return std::string{semantics::trim(whole.substr(0, whole.find_last_not_of('\r') + 1))};
  };
  const auto run = [&](Mutation mutation, const std::string& mutant, std::string_view word) {
    ++block.tried.at(static_cast<std::size_t>(mutation));
    if (!call.passes(mutant)) return;
    const std::size_t begin = call.saved_input.span_of(line).begin.value();
    const std::string_view mutated =
        mutation == Mutation::Delete ? "" : std::string_view{mutant}.substr(begin, mutant.find('\n', begin) - begin);
    block.survivors.push_back({mutation, line, std::string{word}, bare(call.saved_input.text_of(line)), bare(mutated)});
  };
  const std::string_view saved = call.saved_input.text();
  const std::string_view text = call.saved_input.text_of(line);
  const Span span = call.saved_input.span_of(line);
  run(Mutation::Delete,
      semantics::spliced(saved, {{span.begin.value(), std::min(span.end.value() + 1, saved.size()), ""}}), "");
  for (std::size_t begin = 0, end = 0, words = 0; begin < text.size() && words < most_words_per_line; begin = end + 1) {
    for (end = begin; end < text.size() && semantics::is_word(text[end]);) ++end;
    if (end == begin) continue;
    ++words;
    const std::size_t last = span.begin.value() + end - 1;
    run(Mutation::Change, semantics::spliced(saved, {{last, last + 1, {neighbour_of(saved[last])}}}),
        text.substr(begin, end - begin));
  }
  const bool has_partner = line < block.last && !semantics::trim_left(call.input.text_of(line + 1)).empty() &&
                           call.input.text_of(line + 1) != call.input.text_of(line);
  if (has_partner) run(Mutation::Swap, call.permuted({{line, line + 1}, {line + 1, line}}), "");
}

}  // namespace

Mutants mutate(PassingCall& call, const std::function<void(std::size_t, std::size_t)>& progress) {
  const std::size_t lines = call.input.last_line().value();
  const std::size_t work = lines * mutants_per_line * (call.input.text().size() + call.file.source().text().size());
  Mutants mutants{.blocks = blocks_of(call), .stride = 1 + (work / most_work)};
  std::size_t seen = 0;
  for (MutatedBlock& block : mutants.blocks) {
    for (const Line line : ids_between(block.first, block.last + 1)) {
      if (semantics::trim_left(call.input.text_of(line)).empty() || seen++ % mutants.stride != 0) continue;
      mutants.is_complete = !semantics::has_passed(call.deadline);
      if (!mutants.is_complete) return mutants;
      progress(line.value(), lines);
      try {
        mutate_line(call, line, block);
      } catch (const semantics::LimitReached&) {
        mutants.is_complete = false;
      }
    }
  }
  return mutants;
}

}  // namespace checks::rules
