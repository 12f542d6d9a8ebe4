#include "checks/rules/audit/mutate.hpp"

#include "checks/strength/slips.hpp"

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

void mutate_line(PassingCall& call, Line line, MutatedBlock& block) {
  const semantics::Source& output = call.saved_input;
  const std::string_view text = output.text_of(line);
  const auto bare = [](std::string_view whole) {
    return std::string{semantics::trim(whole.substr(0, whole.find_last_not_of('\r') + 1))};
  };
  const auto run = [&](Mutation mutation, const std::string& mutant, std::string_view word, std::string shown) {
    ++block.tried.at(static_cast<std::size_t>(mutation));
    if (call.passes(mutant))
      block.survivors.push_back({mutation, line, std::string{word}, bare(text), std::move(shown)});
  };
  const Span all = semantics::whole(output.text());
  run(Mutation::Delete, with_line_dropped(output, line).applied_to(output, all), "", "");
  for (std::size_t begin = 0, end = 0, words = 0; begin < text.size() && words < most_words_per_line; begin = end + 1) {
    for (end = begin; end < text.size() && semantics::is_word(text[end]);) ++end;
    if (end == begin) continue;
    ++words;
    const std::string_view word = text.substr(begin, end - begin);
    const Slip slip = with_word_changed(output, output.span_of(word));
    run(Mutation::Change, slip.applied_to(output, all), word, slip.shown(output));
  }
  const bool has_partner = line < block.last && !semantics::trim_left(call.input.text_of(line + 1)).empty() &&
                           call.input.text_of(line + 1) != call.input.text_of(line);
  if (has_partner)
    run(Mutation::Swap, call.permuted({{line, line + 1}, {line + 1, line}}), "", bare(output.text_of(line + 1)));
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
