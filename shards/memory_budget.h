#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cluster/devices/devices.h"

namespace kgtrain {

// Bytes for one rank. They are reals, so that no product of a user's sizes overflows.
struct MemoryNeed {
  double host = 0;
  double device = 0;  // In tensors, which are on the host too unless there is a GPU.
};

// What a rank may still allocate, against which sizes that the user chose are checked first. It is the same
// on every rank.
class MemoryBudget {
 public:
  // `configured` takes the place of what the device has. Collective.
  MemoryBudget(Group& world, at::Device device, std::optional<std::int64_t> configured = std::nullopt);

  std::int64_t device_bytes() const { return device_; }
  // The share that `need` takes of the host's memory or the GPU's, whichever is more. Above 1 it does not
  // fit.
  double share(const MemoryNeed& need) const;
  // "about 3.20 GiB, and a rank has 1.00 GiB", of that memory.
  std::string shortage(const MemoryNeed& need) const;

 private:
  struct Use {
    double needed = 0;
    double available = 0;
  };
  Use scarcest(const MemoryNeed& need) const;

  bool on_gpu_;
  std::int64_t host_;
  std::int64_t device_;
};

}  // namespace kgtrain
