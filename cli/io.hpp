// Files and standard streams. The drop-in starts faster without iostreams, so none are used.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cli {

enum class Stream : std::uint8_t { In, Out, Error };

/// Closes a file descriptor when it goes out of scope.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Reads a whole file, or standard input for `-`. Throws std::system_error.
[[nodiscard]] std::string read_file(const std::string& path);

/// What messages call the file at `path`.
[[nodiscard]] inline std::string shown_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

/// Writes all of `text`, and tells whether it could.
bool write_all(int descriptor, std::string_view text);
inline bool print(Stream stream, std::string_view text) { return write_all(static_cast<int>(stream), text); }

[[nodiscard]] bool is_terminal(Stream stream);

/// Empty if it is not set.
[[nodiscard]] std::string_view environment(const char* name);

}  // namespace cli
