#include "suite/passed_outputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zstd.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/nil_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "checks/generate/options.hpp"
#include "checks/script_note.hpp"
#include "os/files.hpp"
#include "semantics/option_flags.hpp"
#include "suite/parallel.hpp"

namespace suite {
namespace {

namespace fs = std::filesystem;

/// Its number is that of the format.
constexpr const char* passed_folder_name = "passed-1";
constexpr std::uintmax_t largest_output = 64U << 20U;
/// No one output may push more than this part of the others out.
constexpr std::uintmax_t largest_share = 8;
constexpr std::uintmax_t disk_block = 4096;

std::string name_for(std::string_view bytes) {
  return to_string(boost::uuids::name_generator_sha1{boost::uuids::nil_uuid()}(bytes.data(), bytes.size()));
}

/// Empty if that fails.
std::string compressed(std::string_view text) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  if (!context) return {};
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), text.data(), text.size());
  frame.resize(ZSTD_isError(size) != 0 ? 0 : size);
  return frame;
}

std::optional<std::string> decompressed(std::string_view frame) {
  // An error is a very large size.
  const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > largest_output) return std::nullopt;
  std::string text(size, '\0');
  if (ZSTD_decompress(text.data(), text.size(), frame.data(), frame.size()) != size) return std::nullopt;
  return text;
}

/// Generated checks spell out the old output themselves.
bool is_hand_written(const semantics::Source& checks) {
  return !checks::find_script_note(checks) && !checks::generate::has_note(checks.text());
}

/// What FileCheck passes beside a command that fails, or in a test that is meant to fail, may be no right output.
bool has_right_output(const Call& call, const RanTest& test, const Failure* failure) {
  if (call.status != 0 || call.is_disputed || call.input.empty() || test.verdict == "XFAIL") return false;
  return failure == nullptr || (call.run_line != semantics::Line{} && call.run_line < failure->run_line);
}

}  // namespace

PassedOutputs::PassedOutputs(const fs::path& state, std::uintmax_t most_bytes)
    : folder_(state / passed_folder_name), tree_(canonical(state).parent_path()), most_bytes_(most_bytes) {}

/// A RUN line is known by its text, and by how many before it have the same, since a rebase moves lines.
fs::path PassedOutputs::link_for(const CallSite& call, const semantics::Source& test) const {
  const bool has_line = call.run_line != semantics::Line{} && call.run_line <= test.last_line();
  const auto text_of = [&](semantics::Line line) {
    return semantics::trim(test.text_of(line).substr(0, test.text_of(line).find('\r')));
  };
  const std::string_view text = has_line ? text_of(call.run_line) : "";
  const auto copies =
      std::ranges::count(ids_between(semantics::Line{1}, has_line ? call.run_line : semantics::Line{1}), text, text_of);
  return folder_ / "calls" /
         name_for(fmt::format("{}\n{}\n{}\n{}\n{}",
                              fs::path{os::real_path(call.test)}.lexically_relative(tree_).native(),
                              call.check_file.lexically_relative(tree_).native(), text, copies,
                              fmt::join(as_flags(call.options), "\n")));
}

std::optional<std::string> PassedOutputs::find(const CallSite& call) const try {
  if (call.test.empty() || !exists(folder_)) return std::nullopt;
  const fs::path link = link_for(call, {"test", os::read_file(call.test)});
  return is_regular_file(link) ? decompressed(os::read_file(link)) : std::nullopt;
} catch (const std::system_error&) {
  return std::nullopt;
}

PassedOutputs::Stored PassedOutputs::store(const fs::path& output, const fs::path& link, const fs::path& draft) const {
  const std::string frame = file_size(output) <= largest_output ? compressed(os::read_file(output)) : "";
  if (frame.empty() || frame.size() > most_bytes_ / largest_share) {
    fs::remove(link);
    return Stored::No;
  }
  const fs::path file = folder_ / "outputs" / name_for(frame);
  const bool is_there = is_regular_file(file) && os::read_file(file) == frame;
  if (is_there) {
    last_write_time(file, fs::file_time_type::clock::now());
  } else {
    os::write_new_file(draft, frame);
    rename(draft, file);
  }
  if (!exists(link) || !equivalent(link, file)) {
    create_hard_link(file, draft);
    rename(draft, link);
  }
  return is_there ? Stored::Before : Stored::Anew;
}

std::size_t PassedOutputs::remember(const Results& results, const fs::path& scratch, std::size_t threads) const try {
  create_directories(folder_ / "calls");
  create_directories(folder_ / "outputs");
  std::atomic<std::size_t> kept = 0;
  std::atomic<bool> has_grown = false;
  const auto remember_test = [&](const RanTest& test, const fs::path& draft) {
    std::optional<semantics::Source> source;
    std::multimap<fs::path, const Call*> calls;
    for (const Call& call : test.calls) {
      if (test.file.empty() || !has_right_output(call, test, results.failure_of(test))) continue;
      if (!source) source.emplace("test", os::read_file(test.file));
      if (is_hand_written({"checks", os::read_file(call.checks)}))
        calls.emplace(link_for({test.file, call.run_line, call.check_path, call.options}, *source), &call);
    }
    for (const auto& [link, call] : calls) {
      // The calls of a loop cannot be told apart.
      const Stored stored = calls.count(link) == 1 ? store(call->input, link, draft) : Stored::No;
      kept += stored != Stored::No ? 1 : 0;
      if (stored == Stored::Anew) has_grown = true;
    }
  };
  for_each_index(
      results.tests.size(), threads, [](std::size_t, std::size_t) {},
      [&](std::size_t index) {
        try {
          remember_test(results.tests[index], scratch / std::to_string(index));
        } catch (const std::system_error&) {
          return;  // Another run may be pruning. This test's diff will then be a guess.
        }
      });
  if (has_grown) prune();
  return kept;
} catch (const std::system_error&) {
  return 0;
}

void PassedOutputs::prune() const {
  // All links to one output have the same time, so they go together.
  struct Files {
    std::vector<fs::path> paths;
    std::uintmax_t bytes = 0;
  };
  std::map<fs::file_time_type, Files, std::greater<>> by_age;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder_}) {
    std::error_code gone;
    const std::uintmax_t links = entry.is_regular_file() ? entry.hard_link_count(gone) : 0;
    if (links == 1 && entry.path().parent_path().filename() == "outputs") {
      fs::remove(entry, gone);
    } else if (links > 0 && !gone) {
      Files& files = by_age[entry.last_write_time(gone)];
      files.paths.push_back(entry);
      files.bytes += (entry.file_size(gone) + disk_block - 1) / disk_block * disk_block / links;
    }
  }
  std::uintmax_t bytes = 0;
  for (const Files& files : by_age | std::views::values) {
    bytes += files.bytes;
    for (const fs::path& path : bytes > most_bytes_ ? files.paths : std::vector<fs::path>{}) fs::remove(path);
  }
}

}  // namespace suite
