#include "checks/edit/readers.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "semantics/check_file.hpp"
#include "semantics/option_flags.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks {
namespace {

/// What tells one call from another.
struct Signature {
  explicit Signature(const Reader& call) : reader(&call), flags(as_flags(call.options)) {
    for (const std::string_view prefix : semantics::parse::check_prefixes(call.options)) prefixes.insert(prefix);
  }

  const Reader* reader;
  std::vector<std::string> flags;
  std::set<std::string_view> prefixes;
};

/// How much of a RUN line a call must repeat to be taken for it. A config's substitutions may add or change flags.
enum class Likeness : std::uint8_t { Flags, Prefixes, Place };

bool may_come_from(const Signature& seen, const Signature& written, Likeness likeness) {
  const std::optional<RunLine>& origin = seen.reader->origin;
  const RunLine& place = *written.reader->origin;
  const bool knows_line = origin && origin->line != semantics::Line{};
  if (origin && (origin->test != place.test || (knows_line && origin->line != place.line))) return false;
  if (likeness == Likeness::Flags) return seen.flags == written.flags;
  return seen.prefixes == written.prefixes ||
         (likeness == Likeness::Place && (knows_line || !written.reader->knows_all_flags));
}

/// Takes out each group of RUN lines that look alike, if there are enough seen calls for all of them.
void drop_seen(std::list<Signature>& written, std::list<Signature>& seen, Likeness likeness) {
  for (auto call = seen.begin(); call != seen.end();) {
    const auto is_source = [&](const Signature& each) { return may_come_from(*call, each, likeness); };
    const auto first = std::ranges::find_if(written, is_source);
    const auto is_peer = [&](const Signature& each) { return may_come_from(each, *first, likeness); };
    if (first == written.end() || std::ranges::count_if(seen, is_peer) < std::ranges::count_if(written, is_source)) {
      ++call;
      continue;
    }
    written.erase(first);
    call = seen.erase(call);
  }
}

std::vector<Reader> own_readers(const semantics::Source& file, std::span<const Reader> seen) {
  // A file that other tests keep among their `Inputs` is not run as a test, whatever RUN lines it has.
  const auto is_from_another_test = [](const Reader& call) { return call.origin && !call.origin->test.empty(); };
  if (semantics::contains(file.name(), "/Inputs/") && !seen.empty() && std::ranges::all_of(seen, is_from_another_test))
    return {};
  Script script = read_script(file.text());
  read_rustc_directives(file.text(), script);
  std::vector<Reader> readers;
  for (const WrittenCall& call : script.calls) {
    if (may_read_own_file(call, file.name())) readers.push_back(reader_for(call, script, ""));
  }
  return readers;
}

}  // namespace

Reader reader_for(const WrittenCall& call, const Script& script, std::string test) {
  Reader reader{.options = call.options,
                .origin = RunLine{std::move(test), call.line},
                .knows_all_flags = call.is_certain && !script.may_hide_calls};
  // Only lit knows what a substitution stands for.
  const auto has_substitution = [](const std::string& word) { return word.find_first_of("%$") != std::string::npos; };
  std::erase_if(reader.options.implicit_nots, has_substitution);
  for (std::string& define : reader.options.defines) {
    if (has_substitution(define.substr(define.find('=') + 1))) define = define.substr(0, define.find('=')) + "=1";
  }
  return reader;
}

std::vector<Reader> unseen_readers(const semantics::Source& file, std::span<const Reader> seen,
                                   std::span<const Reader> elsewhere) {
  std::vector<Reader> all = own_readers(file, seen);
  all.insert(all.end(), elsewhere.begin(), elsewhere.end());
  std::erase_if(all, [](const Reader& reader) { return judge_prefixes(reader.options).has_value(); });
  std::list<Signature> written{all.begin(), all.end()};
  std::list<Signature> unplaced{seen.begin(), seen.end()};
  for (const Likeness likeness : {Likeness::Flags, Likeness::Prefixes, Likeness::Place})
    drop_seen(written, unplaced, likeness);
  std::vector<Reader> unseen;
  // A config may allow unused prefixes.
  for (const Signature& each : written) unseen.emplace_back(*each.reader).options.allow_unused_prefixes = true;
  return unseen;
}

}  // namespace checks
