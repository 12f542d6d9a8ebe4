#include "cli/review/dialogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "cli/options/lit.hpp"
#include "os/terminal.hpp"
#include "report/review/review.hpp"
#include "report/wording.hpp"

namespace cli {
namespace {

using Decision = suite::ReviewedHunk::Decision;
using report::wording::counted;

constexpr std::size_t sample_hunks = 3;
constexpr std::size_t lines_of_a_sample = 16;

/// After a hang-up there is no terminal to write to, and what was accepted must still be saved.
void say(std::string_view text) { print(Stream::Out, text); }

/// About all the open hunks of a cause, or about some of them that deserve one answer.
struct Query {
  const suite::Cause* cause;
  std::vector<HunkRef> hunks;  ///< None if it is about the cause.
};

bool needs_yes(HunkRef hunk) { return hunk.gives_something_up() || !hunk.state().suspects.empty(); }

/// Puts first a hunk for each of the cause's changes, so that none is accepted unseen, and then one of each file.
/// Returns how many to show.
std::size_t sort_for_showing(std::vector<HunkRef>& hunks, const suite::Cause& cause) {
  std::set<std::string> unseen;
  for (const suite::Cause::Part& part : cause.parts) unseen.insert(part.what.key);
  std::set<const suite::ReviewedFile*> files;
  std::multimap<int, HunkRef> ranked;
  for (const HunkRef hunk : hunks) {
    std::size_t news = 0;
    for (const std::string& key : needs_yes(hunk) ? std::set<std::string>{} : hunk.state().keys)
      news += unseen.erase(key);
    const bool is_new_file = files.insert(hunk.file).second;
    ranked.emplace(news > 0 ? 0 : is_new_file ? 1 : 2, hunk);
  }
  std::ranges::copy(ranked | std::views::values, hunks.begin());
  return std::max(ranked.count(0), sample_hunks);
}

/// Hunks are one query if they have the same templates, give up the same, and are suspect for the very same lines.
std::vector<Query> queries_on(const std::vector<HunkRef>& hunks, const suite::Cause& cause) {
  std::vector<Query> queries;
  std::map<std::pair<std::set<std::string>, std::set<checks::accept::Concession>>, std::size_t> places;
  for (const HunkRef hunk : hunks) {
    std::set<std::string> keys = hunk.state().keys;
    for (const suite::Suspect& each : hunk.state().suspects) keys.insert(each.change->was + '\n' + each.change->is);
    const std::size_t place =
        places.try_emplace({std::move(keys), hunk.file->hunks[hunk.index].concessions}, queries.size()).first->second;
    if (place == queries.size()) queries.push_back({&cause});
    queries[place].hunks.push_back(hunk);
  }
  return queries;
}

class Dialogue {
 public:
  Dialogue(const suite::Review& review, const std::vector<std::string>& names, Decisions& decisions,
           const report::Style& style, const os::HeldSignals& signals)
      : review_(review), names_(names), decisions_(decisions), style_(style), signals_(signals) {
    for (const suite::Cause& cause : review.causes.all) {
      if (decisions.hunks_of(cause.number, Decision::Open).empty()) continue;
      queries_.push_back({&cause});
      places_.emplace(&cause, queries_.size());
    }
  }

  /// Returns false if the user has interrupted it.
  bool run() && {
    if (!queries_.empty())
      say(report::render_basis(review_.diffs(), style_) +
          report::render_alarms(review_.causes, names_, style_, report::Extent::Summary));
    while (!queries_.empty() && !has_quit_) ask(Query{queries_.front()});
    return !was_interrupted_;
  }

 private:
  void ask(const Query& query) {
    std::vector<HunkRef> hunks =
        query.hunks.empty() ? decisions_.hunks_of(query.cause->number, Decision::Open) : query.hunks;
    std::erase_if(hunks, [](HunkRef hunk) { return hunk.file->is_closed; });
    if (hunks.empty()) return queries_.pop_front();
    // A suspect is shown whole, and no key that accepts a cause accepts it.
    const bool is_cause = query.hunks.empty();
    const bool gives_up = !is_cause && needs_yes(hunks.front());
    if (is_cause) say("\n" + report::render_cause(*query.cause, names_, style_));
    std::size_t shown = show(hunks, 0, is_cause ? sort_for_showing(hunks, *query.cause) : 1, is_cause);
    for (;;) {
      say(progress(query, shown, hunks.size()));
      const char key = read_key(gives_up, is_cause, hunks.size(), shown < hunks.size());
      if (key == 'm') {
        shown = show(hunks, shown, sample_hunks, is_cause);
      } else if (key == 'f') {
        say("\n" + report::render_function(*hunks[shown - 1].file, hunks[shown - 1].index, style_));
      } else {
        return answer(key, query, hunks);
      }
    }
  }

  /// Returns how many have now been shown.
  [[nodiscard]] std::size_t show(const std::vector<HunkRef>& hunks, std::size_t first, std::size_t count,
                                 bool abridges) const {
    for (const HunkRef hunk : hunks | std::views::drop(first) | std::views::take(count))
      say("\n" + report::render_hunk(*hunk.file, hunk.index, shown_path(hunk.file->source.name()), style_,
                                     abridges ? lines_of_a_sample : SIZE_MAX));
    return std::min(hunks.size(), first + count);
  }

  [[nodiscard]] std::string progress(const Query& query, std::size_t shown, std::size_t hunks) const {
    const auto mended = std::ranges::count_if(review_.files, [](const suite::ReviewedFile& file) {
      return file.count(Decision::Accepted) == file.hunks.size();
    });
    return fmt::format("\nThis {} {}{}. Cause {} of {}; {} of {} mended so far.\n",
                       query.hunks.empty() ? "cause has" : "is", counted(hunks, "edit"),
                       shown < hunks ? fmt::format(", of which you have seen {}", shown) : "", places_.at(query.cause),
                       places_.size(), mended, counted(review_.files.size(), "file"));
  }

  /// Another key than `a` gives something up, so that holding that down does not.
  char read_key(bool gives_up, bool is_cause, std::size_t hunks, bool has_more) {
    std::vector<std::string> choices{gives_up ? "[y]es, take it anyway" : "[a]ccept"};
    if (is_cause || hunks > 1) choices = {gives_up ? "[y]es, give that up in all" : "[a]ccept all", "[o]ne by one"};
    choices.insert(choices.end(), {"[r]eject", "[s]kip"});
    if (has_more) choices.emplace_back("[m]ore");
    choices.insert(choices.end(), {"[f]unction", "[e]dit"});
    if (!history_.empty()) choices.emplace_back("[u]ndo");
    const std::string prompt = fmt::format("{}, [q]uit? ", fmt::join(choices, ", "));
    say(style_.paint(report::Colour::Bold, prompt));
    for (;;) {
      char key = os::read_key([&] { return signals_.is_pending(); }).value_or(os::control_c);
      if (key == 'n') key = 's';
      was_interrupted_ = key == os::control_c;
      has_quit_ = was_interrupted_ || key == os::control_d || key == 'q';
      if (!has_quit_ && !semantics::contains(prompt, std::string{'[', key, ']'}) && (key != 'y' || is_cause)) continue;
      say(has_quit_ ? "q\n" : std::string{key, '\n'});
      return has_quit_ ? 'q' : key;
    }
  }

  void answer(char key, const Query& query, const std::vector<HunkRef>& hunks) {
    if (key == 'q') return;
    if (key == 'e') return edit(hunks.front());
    if (key == 'u') {
      queries_ = std::move(history_.back().first);
      decisions_.restore(history_.back().second);
      return history_.pop_back();
    }
    history_.emplace_back(queries_, decisions_.snapshot());
    queries_.pop_front();
    if (key == 'a' && query.hunks.empty()) return accept_cause(*query.cause, hunks);
    for (const HunkRef hunk : hunks | std::views::reverse) {
      if (key == 'o') queries_.push_front({query.cause, {hunk}});
      if (key == 'r') hunk.state().decision = Decision::Rejected;
      if (key == 'a' || key == 'y') hunk.state().decision = Decision::Accepted;
    }
  }

  void accept_cause(const suite::Cause& cause, const std::vector<HunkRef>& hunks) {
    decisions_.accept_cause(cause.number);
    std::vector<HunkRef> to_confirm;
    std::size_t waiting = 0;
    for (const HunkRef hunk : hunks) {
      if (!decisions_.awaited_by(hunk).empty()) {
        ++waiting;
      } else if (needs_yes(hunk)) {
        to_confirm.push_back(hunk);
      } else {
        hunk.state().decision = Decision::Accepted;
      }
    }
    if (waiting > 0)
      say(fmt::format("Left for now, since another cause has a part in it too: {}.\n", counted(waiting, "edit")));
    if (!to_confirm.empty())
      say(fmt::format("Still to confirm, since it is suspect or the test gives something up: {}.\n",
                      counted(to_confirm.size(), "edit")));
    const std::vector<Query> more = queries_on(to_confirm, cause);
    queries_.insert(queries_.begin(), more.begin(), more.end());
  }

  /// What has been accepted in the file is written first, so it cannot be undone. The rest of it is then the user's.
  void edit(HunkRef hunk) {
    Decisions::close(*hunk.file, true);
    history_.clear();
    hunk.file->is_edited_by_hand = true;
    if (!os::edit_file(hunk.file->source.name(), hunk.file->hunks[hunk.index].line.value()))
      say("The editor failed. Set $EDITOR to the one that you use.\n");
  }

  const suite::Review& review_;
  const std::vector<std::string>& names_;
  Decisions& decisions_;
  const report::Style& style_;
  const os::HeldSignals& signals_;
  std::deque<Query> queries_;
  std::map<const suite::Cause*, std::size_t> places_;
  std::vector<std::pair<std::deque<Query>, Decisions::Snapshot>> history_;  ///< Before each answer.
  bool has_quit_ = false;
  bool was_interrupted_ = false;
};

}  // namespace

bool ask_about_causes(const suite::Review& review, const std::vector<std::string>& names, Decisions& decisions,
                      const report::Style& style, const os::HeldSignals& signals) {
  return Dialogue{review, names, decisions, style, signals}.run();
}

}  // namespace cli
