// Reads and writes whole files as bytes. The drop-in starts faster without iostreams, so none are used.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace os {

/// Closes a file descriptor when it goes out of scope.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Throws errno as a std::system_error, unless the call has `succeeded`.
void require(bool succeeded);

/// Reads a whole file, or standard input for `-`, of at most 1 GiB. Throws std::system_error.
[[nodiscard]] std::string read_file(const std::string& path);

/// Makes a file that is not there yet. Throws std::system_error.
void write_new_file(const std::string& path, std::string_view bytes);

/// Writes all of `text`, and tells whether it could.
bool write_all(int descriptor, std::string_view text);

/// The absolute path, with symbolic links resolved. Empty if there is no such file.
[[nodiscard]] std::string real_path(const std::string& path);

/// The value of an environment variable; empty if it is not set.
[[nodiscard]] std::string_view environment(const char* name);

}  // namespace os
