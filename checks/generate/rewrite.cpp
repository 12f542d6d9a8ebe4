#include "checks/generate/rewrite.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "checks/edit/gate.hpp"
#include "checks/generate/filters.hpp"
#include "checks/generate/links.hpp"
#include "checks/generate/new_blocks.hpp"
#include "checks/generate/portable.hpp"
#include "checks/generate/run_flags.hpp"
#include "checks/generate/selection.hpp"
#include "checks/script_note.hpp"
#include "checks/user_error.hpp"
#include "semantics/encoding.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::generate {
namespace {

std::vector<semantics::Options> options_of(const std::vector<RecordedCall>& calls) {
  std::vector<semantics::Options> all;
  std::ranges::transform(calls, std::back_inserter(all), &RecordedCall::options);
  return all;
}

class Rewriter {
 public:
  Rewriter(const semantics::Source& test, const std::vector<RecordedCall>& calls, const Request& request)
      : test_(test),
        calls_(calls),
        request_(request),
        options_(options_of(calls)),
        file_(test, options_),
        note_(find_note(test.text())),
        old_(old_blocks(test, file_.marks.live)),
        placer_(test, file_, note_.has_value()) {}

  Rewritten rewrite() && {
    settle_options();
    refuse_if_a_call_was_skipped();
    read_outputs();
    choose_old_blocks();
    refuse_to_cut_links(file_.marks.live, kept_, removed_);
    dialect_.keywords.insert(dialect_.keywords.end(), file_.prefixes.begin(), file_.prefixes.end());
    dialect_.some_keep_blanks = std::ranges::any_of(options_, &semantics::Options::strict_whitespace);
    const GlobalNames names = choose_parts();
    dialect_.global_names = &names.all();
    const std::vector<Block> blocks = share();
    choose_full_lines(blocks);

    std::set<std::string> functions;
    for (const Block& block : blocks) {
      if (!block.prefix.empty()) functions.insert(block.part->name);
      if (block.part->kind == outputs::Part::Kind::Text && !asked_.has_filters())
        result_.text_lines += block.part->lines.size();
    }
    functions.erase("");
    result_.functions = functions.size();
    for (const Mark* mark : kept_) result_.kept.push_back(mark->line);
    for (const Mark* mark : removed_) result_.replaced.insert(mark->line);
    result_.text = with_line_distances(
        placer_.finish(note_for(noted_), write_blocks(blocks, outputs_, old_checks_, dialect_, placer_)));
    result_.options = options_;
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_generated(const OldBlock& block) const {
    return note_ && block.has_our_form && (block.function.empty() || note_->options.covers(block.function)) &&
           (note_->options.prefixes.empty() || std::ranges::count(note_->options.prefixes, block.prefix) > 0);
  }

  [[nodiscard]] bool may_generate(std::string_view prefix) const {
    const auto reads = [&](const semantics::Options& call) {
      return std::ranges::count(semantics::parse::check_prefixes(call), prefix) > 0;
    };
    return (asked_.prefixes.empty() || std::ranges::count(asked_.prefixes, prefix) > 0) &&
           std::ranges::any_of(options_, reads);
  }

  /// Merges the command line with the test's note. `asked_` is what to generate now. `noted_` is what the new note
  /// records, which covers both this update and the earlier ones.
  void settle_options() {
    asked_ = request_.options;
    if (note_ && asked_.format.empty()) asked_.format = note_->options.format;
    if (note_ && asked_.prefixes.empty()) asked_.prefixes = note_->options.prefixes;
    for (const auto list : {&Options::filters, &Options::filters_out, &Options::filters_out_after}) {
      if (note_ && !request_.options.has_filters()) asked_.*list = note_->options.*list;
    }
    const bool has_others = std::ranges::any_of(
        old_, [&](const OldBlock& block) { return may_generate(block.prefix) && !is_generated(block); });
    if (note_ && asked_.functions.empty() && (request_.keeps_scope || (has_others && !request_.force)))
      asked_.functions = note_->options.functions;
    noted_ = asked_;
    if (!note_) return;
    for (const auto list : {&Options::functions, &Options::prefixes}) {
      std::set<std::string> names{(note_->options.*list).begin(), (note_->options.*list).end()};
      const bool is_all = names.empty() || (asked_.*list).empty();
      names.insert((asked_.*list).begin(), (asked_.*list).end());
      noted_.*list = is_all ? std::vector<std::string>{} : std::vector<std::string>{names.begin(), names.end()};
    }
  }

  /// Throws if a FileCheck call in the RUN lines did not run, say under `%if`, and reads a prefix that would be
  /// regenerated. The new checks could not be tried on that call's output.
  void refuse_if_a_call_was_skipped() const {
    for (const WrittenCall& call : file_.script.calls) {
      const std::vector<std::string_view> prefixes = semantics::parse::check_prefixes(call.options);
      const auto is_it = [&](const semantics::Options& made) {
        return std::ranges::is_permutation(semantics::parse::check_prefixes(made), prefixes);
      };
      if (!call.is_certain || call.check_word != "%s" || std::ranges::any_of(options_, is_it)) continue;
      for (const std::string_view prefix : prefixes) {
        if (!may_generate(prefix)) continue;
        throw UserError(fmt::format("a FileCheck call on line {} was not made here, and it also reads the prefix {}",
                                    call.line.value(), prefix),
                        "skipped-call",
                        "Update the test where that call is made, or use --prefixes to leave its prefixes alone.");
      }
    }
  }

  [[nodiscard]] semantics::Options all_prefixes() const {
    return {.check_prefixes = {file_.prefixes.begin(), file_.prefixes.end()}};
  }

  [[nodiscard]] std::set<semantics::Line> lines_of_checks() const {
    std::set<semantics::Line> lines;
    for (const Mark& mark : file_.marks.live) lines.insert(mark.line);
    return lines;
  }

  void read_outputs() {
    const semantics::Source source = without_checks(test_, {{all_prefixes()}}, lines_of_checks());
    result_.must_match.resize(calls_.size());
    std::set<std::string> missing{request_.options.functions.begin(), request_.options.functions.end()};
    for (std::size_t index = 0; index < calls_.size(); ++index) {
      Output output{origin_of(file_.script, calls_.size(), index), options_[index]};
      output.call = index;
      for (const std::string_view prefix : semantics::parse::check_prefixes(output.options)) {
        if (may_generate(prefix)) output.prefixes.emplace_back(prefix);
      }
      if (output.prefixes.empty()) continue;
      if (calls_[index].output.find_first_not_of(" \t\r\n") == std::string::npos)
        throw UserError(output.origin + " gives FileCheck no output", "empty-input",
                        "If the tool writes to standard error, add 2>&1.");
      if (semantics::is_utf16(calls_[index].output))
        throw UserError("the output of " + output.origin + " looks like UTF-16", "not-text",
                        "FileCheck compares bytes, so the tool must print UTF-8.");
      outputs::Listing listing = outputs::read_listing(calls_[index].output, asked_.format);
      if (listing.parts.empty())
        throw UserError(asked_.format.empty() ? fmt::format("the output of {} has nothing to check", output.origin)
                                              : fmt::format("the output of {} has no function in the format {}",
                                                            output.origin, asked_.format),
                        "no-function");
      if (asked_.functions.empty() && !asked_.has_filters())
        result_.must_match[index] = std::move(listing.lines_to_check);
      output.parts = std::move(listing.parts);
      apply_filters(asked_, output.parts);
      make_portable(output.parts, test_.name(), source.text());
      for (const outputs::Part& part : output.parts)
        std::erase_if(missing, [&](const std::string& name) { return is_named(part.name, name); });
      outputs_.push_back(std::move(output));
    }
    if (outputs_.empty()) throw UserError("no FileCheck call has one of the prefixes that --prefixes names", "no-call");
    const auto has_body = [](const Output& output) {
      return std::ranges::any_of(output.parts, [](const outputs::Part& part) {
        return part.kind == outputs::Part::Kind::Function ? part.lines.size() > 1
                                                          : part.kind == outputs::Part::Kind::Text;
      });
    };
    if (!asked_.filters.empty() && std::ranges::none_of(outputs_, has_body))
      throw UserError("no line of any function matches --filter, so nothing would be checked", "no-function");
    if (!missing.empty()) throw UserError("no output has a function named `" + *missing.begin() + "`", "no-function");
  }

  /// The old checks that no generated check replaces.
  std::set<const Mark*> find_checks_to_keep() {
    std::set<const Mark*> marks;
    if (std::ranges::all_of(old_, [&](const OldBlock& block) { return is_generated(block); })) return marks;
    const auto covers = [&](std::string_view function) { return asked_.covers(function); };
    for (const Output& output : outputs_) {
      for (const Unreplaced& each :
           old_checks_.kept.emplace_back(find_unreplaced(test_, old_, calls_[output.call], asked_.format, covers)))
        marks.insert(each.mark);
    }
    return marks;
  }

  void choose_old_blocks() {
    const std::set<const Mark*> unreplaced = find_checks_to_keep();
    std::set<std::string_view> printed;
    for (const Output& output : outputs_) {
      for (const outputs::Part& part : output.parts) printed.insert(part.name);
    }
    for (const OldBlock& block : old_) {
      const bool is_placeholder = block.has_our_form && block.marks.front()->pattern() == placeholder;
      // Without a label, only the output shows which function a check is about.
      const bool is_unlabelled = block.function.empty() && (!block.has_our_form || block.is_definitions);
      if (may_generate(block.prefix) && (is_placeholder || is_unlabelled || asked_.covers(block.function))) {
        replace(block, is_generated(block) || is_placeholder ? std::set<const Mark*>{} : unreplaced);
        continue;
      }
      old_checks_.kept_prefixes.insert(block.prefix);
      if (!may_generate(block.prefix) || !is_generated(block) || block.function.empty() ||
          !printed.contains(block.function))
        continue;
      old_checks_.carried.push_back(&block);
      for (const Mark* mark : block.marks) remove(*mark);
    }
    for (std::vector<Unreplaced>& kept : old_checks_.kept)
      std::erase_if(kept, [&](const Unreplaced& each) { return removed_.contains(each.mark); });
    placer_.remove_fences(old_);
    placer_.remove_separators();
  }

  void replace(const OldBlock& block, const std::set<const Mark*>& unreplaced) {
    bool is_replaced = false;
    for (const Mark* mark : block.marks) {
      if (unreplaced.contains(mark)) {
        old_checks_.kept_prefixes.insert(block.prefix);
        kept_.insert(mark);
        continue;
      }
      if (!is_generated(block) && !request_.force)
        throw UserError{fmt::format("the checks from line {} on were written or edited by hand", mark->line.value()),
                        "not-generated",
                        "`whycheck review` brings such checks up to date. --force replaces those that are about "
                        "functions, and --function or --prefixes can leave them alone."};
      is_replaced = true;
      result_.replaces_hand_written = result_.replaces_hand_written || !is_generated(block);
      remove(*mark);
      if (block.is_definitions) old_checks_.definitions.push_back(mark);
    }
    if (is_replaced && !block.is_definitions) old_checks_.replaced.push_back(&block);
  }

  void remove(const Mark& mark) {
    removed_.insert(&mark);
    placer_.remove(mark);
  }

  /// Leaves each output with the parts that get checks, and names the values that those share.
  GlobalNames choose_parts() {
    std::set<std::string, std::less<>> subjects;
    for (const Mark* mark : old_checks_.definitions) subjects.emplace(subject_of(*mark));
    Scope scope{asked_, noted_, {}, !old_checks_.definitions.empty()};
    std::set<std::string, std::less<>> taken;
    for (const OldBlock* block : old_checks_.carried) {
      bool& is_linked = scope.carried[block->function];
      for (const Mark* mark : block->marks) {
        for (const std::string_view name : variables_in(*mark))
          is_linked = subjects.contains(*taken.emplace(name).first) || is_linked;
      }
    }
    for (const Mark& mark : file_.marks.live) {
      for (const std::string_view name : removed_.contains(&mark) ? Names{} : variables_in(mark)) taken.emplace(name);
    }
    GlobalNames names{old_checks_.definitions, std::move(taken),
                      std::ranges::any_of(options_, &semantics::Options::enable_var_scope)};
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
      Output& output = outputs_[index];
      if (index < old_checks_.kept.size() && !old_checks_.kept[index].empty()) {
        // The part before may now end at a kept check, with its section directive left unchecked.
        for (outputs::Part& part : output.parts) part.inherits_section = false;
        make_room_for(old_checks_.kept[index], output.parts);
      }
      names.bind(select_parts(scope, output.parts, old_checks_.untouchable), dialect_);
    }
    return names;
  }

  /// RUN lines often differ only outside the functions, as in the attributes of two targets. They then get prefixes of
  /// their own, which a difference in a function would need the author to choose.
  std::vector<Block> share() {
    const auto stays = [&](std::string_view function) { return !asked_.covers(function); };
    try {
      return share_prefixes(outputs_, stays);
    } catch (const UserError&) {
      std::vector<Output> functions = outputs_;
      for (Output& output : functions) {
        std::erase_if(output.parts, [](const outputs::Part& part) { return part.is_between_functions(); });
        for (outputs::Part& part : output.parts) {
          for (outputs::Value& value : part.values) value.is_global = false;
        }
      }
      static_cast<void>(share_prefixes(functions, stays));
      const auto edits = asked_.prefixes.empty() ? add_own_prefixes(file_, options_) : std::nullopt;
      if (!edits) throw;
      placer_.change(*edits);
    }
    for (Output& output : outputs_) {
      const std::string& own = options_[output.call].check_prefixes.back();
      if (std::ranges::count(output.prefixes, own) > 0) continue;
      output.prefixes.push_back(own);
      dialect_.keywords.push_back(own);
      result_.added_prefixes.push_back(own);
    }
    return share_prefixes(outputs_, stays);
  }

  void choose_full_lines(const std::vector<Block>& blocks) {
    const auto wide = std::ranges::find_if(
        blocks, [&](const Block& block) { return !block.prefix.empty() && needs_split(*block.part, dialect_); });
    if (const auto edits = old_checks_.kept_prefixes.empty() && outputs_.size() == calls_.size()
                               ? set_full_lines(file_, options_, wide == blocks.end())
                               : std::nullopt) {
      placer_.change(*edits);
      for (semantics::Options& each : options_) each.match_full_lines = wide == blocks.end();
      for (Output& output : outputs_) output.options.match_full_lines = wide == blocks.end();
    }
    if (wide != blocks.end() && dialect_for(dialect_, outputs_, wide->prefix).some_match_full_lines) {
      throw UserError("a line of `" + wide->part->name +
                          "` repeats a name after nine others, which FileCheck cannot check under --match-full-lines",
                      "too-wide", "Update the whole test, or take that flag out of its RUN lines.");
    }
  }

  const semantics::Source& test_;
  const std::vector<RecordedCall>& calls_;
  const Request& request_;
  std::vector<semantics::Options> options_;
  rules::TestFile file_;
  std::optional<Note> note_;
  std::vector<OldBlock> old_;
  Placer placer_;
  Options asked_;
  Options noted_;
  std::vector<Output> outputs_;
  OldChecks old_checks_;
  std::set<const Mark*> removed_;
  /// The old checks that stay only because no generated check replaces them.
  std::set<const Mark*> kept_;
  Dialect dialect_;
  Rewritten result_;
};

}  // namespace

std::string origin_of(const Script& script, std::size_t calls, std::size_t index) {
  if (script.calls.size() != calls) return fmt::format("FileCheck call {}", index + 1);
  return fmt::format("the RUN line on line {}", script.calls[index].line.value());
}

Rewritten rewrite(const semantics::Source& test, const std::vector<RecordedCall>& calls, const Request& request) {
  if (const std::optional<ScriptNote> note = find_script_note(test); note && !has_note(test.text())) {
    throw UserError(fmt::format("its checks are from LLVM's script {}", note->script), "other-generator",
                    "Run that script, or `whycheck accept` or `whycheck review`, which keep its style. To have `update "
                    "--force` take the test over, delete the note.");
  }
  return Rewriter{test, calls, request}.rewrite();
}

}  // namespace checks::generate
