#include "suite/failure_list.hpp"

#include <algorithm>

#include "os/files.hpp"

namespace suite {
namespace {

bool is_bare(const TestName& test, const lit::Selection& selection) {
  return !selection.bare_root.empty() && test.name == lit::bare_name(selection.bare_root, test.file);
}

/// The name of a test that has no config depends on the folders that were run with it, so it is known by its file.
TestName key_of(const TestName& test, const lit::Selection& selection) {
  return is_bare(test, selection) ? TestName{"", test.file} : test;
}

void drop_from(std::vector<TestGroup>& groups, const std::set<TestName>& keys) {
  for (TestGroup& group : groups) {
    std::erase_if(group.tests, [&](const ListedTest& each) {
      return keys.contains(key_of(each.test, group.selection)) || (!each.test.file.empty() && !exists(each.test.file));
    });
  }
  std::erase_if(groups, [](const TestGroup& group) { return group.tests.empty(); });
}

bool runs_alike(const lit::Selection& one, const lit::Selection& other) {
  return std::tie(one.program, one.folder, one.arguments, one.lit_opts) ==
         std::tie(other.program, other.folder, other.arguments, other.lit_opts);
}

void join(TestGroup& group, TestGroup later) {
  lit::Selection both = group.selection;
  for (const std::filesystem::path& path : later.selection.paths) {
    if (std::ranges::none_of(both.paths, [&](const std::filesystem::path& each) { return lit::is_within(path, each); }))
      both.paths.push_back(path);
  }
  if (const std::filesystem::path& root = later.selection.bare_root; !root.empty())
    both.bare_root = both.bare_root.empty() ? root : lit::common_folder(both.bare_root, root);
  for (TestGroup* part : {&group, &later}) {
    for (ListedTest& each : part->tests) {
      if (is_bare(each.test, part->selection)) each.test.name = lit::bare_name(both.bare_root, each.test.file);
    }
  }
  std::ranges::move(later.tests, std::back_inserter(group.tests));
  group.selection = std::move(both);
}

}  // namespace

void TestList::forget(const std::vector<std::string>& shards) {
  std::set<TestName> keys;
  for (const std::string& shard : shards) keys.insert({shard, ""});
  drop_from(groups, keys);
}

void TestList::add(TestGroup group) {
  std::set<TestName> keys;
  for (const ListedTest& each : group.tests) keys.insert(key_of(each.test, group.selection));
  drop_from(groups, keys);
  std::erase_if(group.tests, [](const ListedTest& each) { return !each.fails && each.reads.empty(); });
  if (group.tests.empty()) return;
  const auto alike =
      std::ranges::find_if(groups, [&](const TestGroup& each) { return runs_alike(each.selection, group.selection); });
  if (alike == groups.end()) {
    groups.push_back(std::move(group));
  } else {
    join(*alike, std::move(group));
  }
}

ListedTest entry_for(const RanTest& test, bool fails) {
  ListedTest entry{{test.name, test.file}, fails};
  for (const Call& call : test.calls) {
    if (!call.check_path.empty() && std::ranges::count(call.check_path, "Output") == 0)
      entry.reads.insert(call.check_path);
  }
  if (!entry.reads.empty()) entry.reads.erase(os::real_path(test.file));
  return entry;
}

bool is_under(const TestName& test, const std::vector<std::string>& paths) {
  return std::ranges::any_of(paths, [&](const std::string& path) {
    const std::filesystem::path real = os::real_path(path);
    return !real.empty() && !test.file.empty() && lit::is_within(os::real_path(test.file), real);
  });
}

}  // namespace suite
