#pragma once

#include <array>
#include <memory>

namespace kgtrain::simulated {

// A stack on which a thread of a kernel can wait.
class Fibre {
 public:
  // The one that is running.
  Fibre() = default;
  // `body` starts at the first switch, and must not return.
  explicit Fibre(void (*body)()) : body_(body) {}

  // Called on the running fibre. Returns when another switches back.
  void switch_to(Fibre& next);

 private:
  [[noreturn]] void resume();

  void (*body_)() = nullptr;
  std::unique_ptr<std::array<std::byte, 1 << 16>> stack_;
  std::array<void*, 5> registers_{};
};

}  // namespace kgtrain::simulated
