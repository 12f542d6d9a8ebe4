#include "cli/review/dialogue.hpp"

#include <fmt/format.h>

#include <algorithm>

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

/// The first hunks, from different files as far as there are enough of those.
std::vector<HunkRef> sample_of(std::vector<HunkRef> hunks) {
  std::vector<HunkRef> repeats;
  std::set<const suite::ReviewedFile*> files;
  std::erase_if(hunks, [&](HunkRef hunk) {
    const bool is_repeat = !files.insert(hunk.file).second;
    if (is_repeat) repeats.push_back(hunk);
    return is_repeat;
  });
  hunks.insert(hunks.end(), repeats.begin(), repeats.end());
  hunks.resize(std::min(hunks.size(), sample_hunks));
  return hunks;
}

class Dialogue {
 public:
  Dialogue(const std::vector<std::string>& names, Decisions& decisions, const report::Style& style,
           const os::HeldSignals& signals)
      : names_(names), decisions_(decisions), style_(style), signals_(signals) {}

  void ask_about(const suite::Cause& cause, std::size_t causes_after) {
    for (bool asks_again = true; asks_again && !has_quit_;) {
      const std::vector<HunkRef> hunks = decisions_.hunks_of(cause.number, Decision::Open);
      if (hunks.empty()) return;
      say("\n" + report::render_causes({&cause, 1}, names_, style_, 1));
      const std::vector<HunkRef> sample = sample_of(hunks);
      for (const HunkRef hunk : sample) show(hunk, lines_of_a_sample);
      say(fmt::format("\nThis cause has {}{}. After it: {}.\n", counted(hunks.size(), "edit"),
                      hunks.size() > sample.size() ? fmt::format(", of which these are {}", sample.size()) : "",
                      counted(causes_after, "more cause")));
      const char key = ask("[a]ccept all, [o]ne by one, [r]eject, [s]kip, [e]dit, [q]uit? ", "aorseq");
      if (key == 'a') accept_all(cause, hunks);
      if (key == 'o') ask_about_each(hunks);
      if (key == 'e') edit(sample.front());
      if (key == 'r') std::ranges::for_each(hunks, [](HunkRef hunk) { hunk.state().decision = Decision::Rejected; });
      asks_again = key == 'e';
    }
  }

  [[nodiscard]] bool was_interrupted() const { return was_interrupted_; }

 private:
  void show(HunkRef hunk, std::size_t most_lines) const {
    say("\n" + report::render_hunk(*hunk.file, hunk.index, shown_path(hunk.file->source.name()), style_, most_lines));
  }

  char ask(std::string_view prompt, std::string_view keys) {
    say(style_.paint(report::Colour::Bold, prompt));
    for (;;) {
      const char key = os::read_key([&] { return signals_.is_pending(); }).value_or(os::control_c);
      was_interrupted_ = key == os::control_c;
      has_quit_ = was_interrupted_ || key == os::control_d || key == 'q';
      if (!has_quit_ && keys.find(key) == std::string_view::npos) continue;
      say(has_quit_ ? "q\n" : std::string{key, '\n'});
      return has_quit_ ? 'q' : key;
    }
  }

  void accept_all(const suite::Cause& cause, const std::vector<HunkRef>& hunks) {
    decisions_.accept_cause(cause.number);
    std::vector<HunkRef> to_confirm;
    std::size_t waiting = 0;
    for (const HunkRef hunk : hunks) {
      if (!decisions_.awaited_by(hunk).empty()) {
        ++waiting;
      } else if (hunk.gives_something_up()) {
        to_confirm.push_back(hunk);
      } else {
        hunk.state().decision = Decision::Accepted;
      }
    }
    if (waiting > 0)
      say(fmt::format("Left for now, since another cause has a part in it too: {}.\n", counted(waiting, "edit")));
    if (!to_confirm.empty())
      say(fmt::format("Still to confirm, since the test gives something up: {}.\n",
                      counted(to_confirm.size(), "edit")));
    ask_about_each(to_confirm);
  }

  void ask_about_each(const std::vector<HunkRef>& hunks) {
    for (std::size_t at = 0; at < hunks.size() && !has_quit_; ++at) {
      const HunkRef hunk = hunks[at];
      if (hunk.file->is_closed) continue;
      show(hunk, SIZE_MAX);
      // Another key than `a`, so that holding that down gives nothing up.
      const bool needs_yes = hunk.gives_something_up();
      const char key = ask(fmt::format("({} of {}) {}, [r]eject, [s]kip, [e]dit, [q]uit? ", at + 1, hunks.size(),
                                       needs_yes ? "[y]es, give that up" : "[a]ccept"),
                           needs_yes ? "yrseq" : "ayrseq");
      if (key == 'a' || key == 'y') hunk.state().decision = Decision::Accepted;
      if (key == 'r') hunk.state().decision = Decision::Rejected;
      if (key == 'e') edit(hunk);
    }
  }

  /// What has been accepted in the file is written first. The rest of it is then the user's.
  void edit(HunkRef hunk) {
    Decisions::close(*hunk.file, true);
    hunk.file->is_edited_by_hand = true;
    if (!os::edit_file(hunk.file->source.name(), hunk.file->hunks[hunk.index].line.value()))
      say("The editor failed. Set $EDITOR to the one that you use.\n");
  }

  const std::vector<std::string>& names_;
  Decisions& decisions_;
  const report::Style& style_;
  const os::HeldSignals& signals_;
  bool has_quit_ = false;
  bool was_interrupted_ = false;
};

}  // namespace

bool ask_about_causes(const suite::Review& review, const std::vector<std::string>& names, Decisions& decisions,
                      const report::Style& style, const os::HeldSignals& signals) {
  Dialogue dialogue{names, decisions, style, signals};
  std::vector<const suite::Cause*> causes;
  for (const suite::Cause& cause : review.causes.all()) {
    if (!decisions.hunks_of(cause.number, Decision::Open).empty()) causes.push_back(&cause);
  }
  for (std::size_t at = 0; at < causes.size(); ++at) dialogue.ask_about(*causes[at], causes.size() - at - 1);
  return !dialogue.was_interrupted();
}

}  // namespace cli
