#include "checks/generate/new_blocks.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "checks/generate/names.hpp"
#include "checks/user_error.hpp"
#include "semantics/quotation.hpp"

namespace checks::generate {
namespace {

std::string line_of(const Mark& mark) { return {mark.word.begin(), mark.rest.end()}; }

class BlockWriter {
 public:
  BlockWriter(const std::vector<Output>& outputs, const OldChecks& old, const Dialect& dialect, const Placer& placer)
      : outputs_(outputs),
        old_(old),
        dialect_(dialect),
        placer_(placer),
        used_(old.kept_prefixes),
        owners_(outputs.size()) {
    for (const OldBlock* block : old.replaced | std::views::reverse) {
      for (const std::string_view prefix : {block->prefix, std::string_view{}})
        models_[{block->function, std::string{prefix}}].push_back(block);
    }
    for (const OldBlock* block : old.carried) carried_[block->function].push_back(block);
    for (const Mark* mark : old.definitions) {
      old_lines_.insert(line_of(*mark));
      old_subjects_.insert(subject_text(line_of(*mark)));
    }
  }

  std::vector<NewBlock> write(const std::vector<Block>& blocks) && {
    std::map<std::string, std::size_t> namesakes_left;
    for (const Block& block : blocks) ++namesakes_left[block.part->name];
    for (const Block& block : blocks) {
      const std::size_t first = written_.size();
      block.prefix.empty() ? carry(block.part->name, --namesakes_left[block.part->name] == 0) : generate(block);
      for (std::size_t output = 0; output < outputs_.size(); ++output) {
        for (std::size_t index = first; index < written_.size() && block.versions[output] != nullptr; ++index)
          owners_[output].emplace_back(index, block.versions[output]);
      }
    }
    for (std::size_t output = 0; output < old_.kept.size(); ++output) {
      for (const Unreplaced& kept : old_.kept[output]) fit_around(kept, owners_[output]);
    }
    add_placeholders();
    return std::move(written_);
  }

 private:
  /// The blocks that one call reads, by index, each with its part of that call's output.
  using Owned = std::vector<std::pair<std::size_t, const outputs::Part*>>;

  static std::string subject_text(const std::string& line) { return line.substr(0, line.find(" = ")); }

  /// A new block's model is the old block from which it takes its place and its variable names. Functions of one name
  /// are paired in order. If no old block has the same prefix, one with any prefix will do.
  const OldBlock* take_model(const std::string& function, const std::string& prefix) {
    std::vector<const OldBlock*>& own = models_[{function, prefix}];
    if (own.empty()) return models_[{function, ""}].empty() ? nullptr : models_[{function, ""}].back();
    const OldBlock* model = own.back();
    own.pop_back();
    return model;
  }

  [[nodiscard]] std::optional<semantics::Line> place_of(const OldBlock* model) const {
    return model != nullptr && placer_.removes(model->marks.front()->line) ? std::optional{model->marks.front()->line}
                                                                           : std::nullopt;
  }

  void generate(const Block& block) {
    const outputs::Part& part = *block.part;
    const bool is_definition = part.is_between_functions();
    const OldBlock* model = is_definition ? nullptr : take_model(part.name, block.prefix);
    std::vector<std::string_view> patterns;
    for (const Mark* mark : model != nullptr ? model->marks : std::vector<const Mark*>{}) {
      if (mark->kind != semantics::Kind::Label) patterns.push_back(mark->rest);
    }
    const Dialect dialect = dialect_for(dialect_, outputs_, block.prefix);
    NewBlock made{.function = part.name, .old_place = place_of(model), .is_definitions = is_definition};
    for (const Check& check : write_checks(part, stable_names(part, dialect, patterns), dialect))
      made.lines.push_back(block.prefix + check.suffix + ":" + check.text);
    if (old_.untouchable.contains(&part) && !may_repeat(made)) return;
    written_.push_back(std::move(made));
    used_.insert(block.prefix);
  }

  /// Whether the test had these checks already. Throws if it had others for the same definition.
  [[nodiscard]] bool may_repeat(const NewBlock& block) const {
    const auto is_old = [&](const std::string& line) {
      return old_lines_.contains(line) || semantics::contains(line, line_number_mark);
    };
    const auto changed = std::ranges::find_if_not(block.lines, is_old);
    if (changed == block.lines.end()) return true;
    if (!old_subjects_.contains(subject_text(block.lines.front()))) return false;
    throw UserError("the update would also change " + semantics::quotation(*changed) +
                        ", which is no part of the functions that were named",
                    "out-of-scope", "Name the functions that refer to it too, or update the whole test.");
  }

  /// If several functions have one name, each takes one old block of each prefix, and the last takes all that are left.
  void carry(const std::string& function, bool is_last) {
    std::set<std::string_view> prefixes;
    std::erase_if(carried_[function], [&](const OldBlock* block) {
      if (!prefixes.insert(block->prefix).second && !is_last) return false;
      NewBlock& copy = written_.emplace_back(NewBlock{.function = function, .old_place = place_of(block)});
      for (const Mark* mark : block->marks) copy.lines.push_back(line_of(*mark));
      return true;
    });
  }

  /// Tells the blocks on either side of a kept check about it, and repeats a kept NOT after those that cut its range.
  void fit_around(const Unreplaced& kept, const Owned& owned) {
    if (kept.lines.empty()) return;
    const auto next = std::ranges::partition_point(
        owned, [&](const auto& each) { return each.second->lines.front().number <= kept.lines.front(); });
    if (next != owned.end()) written_[next->first].after = std::max(written_[next->first].after, kept.mark);
    if (next != owned.begin()) {
      const Mark*& before = written_[(next - 1)->first].before;
      before = before == nullptr ? kept.mark : std::min(before, kept.mark);
    }
    for (auto each = next; kept.range_end && each != owned.end() && each->second->lines.back().number < *kept.range_end;
         ++each) {
      NewBlock& block = written_[each->first];
      const bool adjoins_next = each + 1 != owned.end() && block.is_definitions &&
                                written_[(each + 1)->first].is_definitions &&
                                each->second->lines.back().number + 1 == (each + 1)->second->lines.front().number;
      // Between two lines that follow each other, a NEXT leaves no room for forbidden text.
      if (adjoins_next) {
        std::string& first = written_[(each + 1)->first].lines.front();
        if (!std::string_view{first}.substr(0, first.find(':')).ends_with("-NEXT"))
          first.insert(first.find(':'), "-NEXT");
      } else if (std::ranges::count(block.repeated_nots, line_of(*kept.mark)) == 0) {
        block.repeated_nots.push_back(line_of(*kept.mark));
      }
    }
  }

  void add_placeholders() {
    for (const Output& output : outputs_) {
      const auto is_used = [&](std::string_view prefix) { return used_.contains(prefix); };
      if (output.options.allow_unused_prefixes && std::ranges::any_of(output.prefixes, is_used)) continue;
      for (const std::string& prefix : output.prefixes) {
        if (used_.insert(prefix).second)
          written_.push_back({"", {prefix + "-NOT: " + std::string{placeholder}}, place_of(take_model("", prefix))});
      }
    }
  }

  const std::vector<Output>& outputs_;
  const OldChecks& old_;
  const Dialect& dialect_;
  const Placer& placer_;
  std::map<std::pair<std::string, std::string>, std::vector<const OldBlock*>> models_;  ///< By function and prefix.
  std::map<std::string, std::vector<const OldBlock*>> carried_;
  std::set<std::string> old_lines_;
  std::set<std::string> old_subjects_;
  std::set<std::string_view> used_;
  std::vector<Owned> owners_;  ///< For each output.
  std::vector<NewBlock> written_;
};

}  // namespace

Dialect dialect_for(Dialect base, const std::vector<Output>& outputs, const std::string& prefix) {
  base.all_match_full_lines = true;
  for (const Output& output : outputs) {
    if (std::ranges::count(output.prefixes, prefix) == 0) continue;
    base.all_match_full_lines = base.all_match_full_lines && output.options.match_full_lines;
    base.some_match_full_lines = base.some_match_full_lines || output.options.match_full_lines;
  }
  return base;
}

std::vector<NewBlock> write_blocks(const std::vector<Block>& blocks, const std::vector<Output>& outputs,
                                   const OldChecks& old, const Dialect& dialect, const Placer& placer) {
  return BlockWriter{outputs, old, dialect, placer}.write(blocks);
}

}  // namespace checks::generate
