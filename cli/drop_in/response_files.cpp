#include "cli/drop_in/response_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <stdexcept>
#include <system_error>

#include "command_line/words.hpp"
#include "os/files.hpp"
#include "semantics/text.hpp"

namespace cli {
namespace {

/// std::filesystem would do, but linking it makes every start of the drop-in set up locales.
std::string absolute(const std::string& path) {
  std::array<char, PATH_MAX> folder{};
  return path.starts_with('/') || getcwd(folder.data(), folder.size()) == nullptr ? path : folder.data() + ("/" + path);
}

void expand(std::span<const std::string> given, std::vector<std::string>& open_files, std::vector<std::string>& words) {
  for (const std::string& word : given) {
    if (!word.starts_with('@')) {
      words.push_back(word);
      continue;
    }
    const std::string path = absolute(word.substr(1));
    if (std::ranges::find(open_files, path) != open_files.end()) {
      throw std::runtime_error("recursive expansion of: '" + path + "'");
    }
    std::string bytes;
    try {
      bytes = os::read_file(path);
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::no_such_file_or_directory) {
        throw std::runtime_error("cannot not open file '" + path + "': " + error.code().message());
      }
      words.push_back(word);
      continue;
    }
    std::string_view text = bytes;
    semantics::consume(text, semantics::byte_order_mark);
    open_files.push_back(path);
    expand(command_line::split_words(text), open_files, words);
    open_files.pop_back();
  }
}

}  // namespace

std::vector<std::string> all_words(std::span<const std::string> arguments) {
  std::vector<std::string> words;
  std::vector<std::string> open_files;
  expand(command_line::split_words(os::environment("FILECHECK_OPTS")), open_files, words);
  expand(arguments, open_files, words);
  return words;
}

}  // namespace cli
