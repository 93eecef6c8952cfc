#pragma once

#include <torch/csrc/distributed/c10d/Work.hpp>

#include <chrono>

#include "kernels/tensor.h"
#include "tests/simulated_gpu/peer_links.h"

namespace kgtrain::simulated {

// Stands in for LibTorch's ProcessGroupNCCL. The stream reads a collective's input where it was started, and
// writes its output where it is waited for. In between the output is undefined, and a write to the input is
// an error.
class Communicator final : public c10::intrusive_ptr_target {
 public:
  using Started = c10::intrusive_ptr<c10d::Work>;

  struct Options : c10::intrusive_ptr_target {
    static c10::intrusive_ptr<Options> create(bool /*is_high_priority_stream*/) {
      return c10::make_intrusive<Options>();
    }
    std::chrono::milliseconds timeout{};
  };

  Communicator(const c10::intrusive_ptr<c10d::Store>& store, int rank, int size,
               const c10::intrusive_ptr<Options>& options);

  // NOLINTBEGIN(readability-identifier-naming): the names are LibTorch's.
  void eagerConnectSingleDevice(at::Device device) { device_ = device; }
  Started _allgather_base(const Tensor& output, const Tensor& input);
  Started _reduce_scatter_base(const Tensor& output, const Tensor& input);
  // NOLINTEND(readability-identifier-naming)
  Started allreduce(const Tensors& tensors);
  Started alltoall_base(Tensor& output, Tensor& input, std::vector<std::int64_t>& output_rows,
                        std::vector<std::int64_t>& input_rows);

  // Both wait for all that was queued, so they never return if a peer does not join.
  void shutdown();
  void abort() { shutdown(); }

 private:
  struct Collective;
  class Running;

  Started start(const Tensor& output, const Tensor& input, Collective collective);

  c10::intrusive_ptr<c10d::Store> store_;  // Rank 0's serves the others.
  int rank_;
  int size_;
  std::shared_ptr<PeerLinks> links_;
  at::Device device_ = at::kCPU;
  std::int64_t started_ = 0;
};

}  // namespace kgtrain::simulated

namespace c10d {
using ProcessGroupNCCL = kgtrain::simulated::Communicator;
}  // namespace c10d
