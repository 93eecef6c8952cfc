#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "kernels/tensor.h"

namespace kgtrain {

class Group;

// A collective under way, which keeps its tensors alive. Leave them alone until wait() returns.
class Pending {
 public:
  Pending() = default;
  explicit Pending(std::function<void()> finish) : finish_(std::move(finish)) {}

  // On CUDA the stream waits, not the host. A second call does nothing.
  void wait() {
    if (finish_) std::exchange(finish_, nullptr)();
  }

 private:
  std::function<void()> finish_;
};

// What carries one device type's tensors between the members of a Group, whose header has the contracts and
// the shapes.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual Pending start_all_gather(const Tensor& whole, const Tensor& part) = 0;
  virtual Pending start_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) = 0;
  virtual Pending start_ordered_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) = 0;
  virtual void all_sum(const Tensor& values) = 0;
  virtual void exchange_rows(const Tensor& arriving, const Tensor& leaving,
                             const std::vector<std::int64_t>& received,
                             const std::vector<std::int64_t>& sent) = 0;
};

// NCCL among the members of `group`, which meet through its host collectives. Collective.
std::unique_ptr<Transport> make_cuda_transport(Group& group);

}  // namespace kgtrain
