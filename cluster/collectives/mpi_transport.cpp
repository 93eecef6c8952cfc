#include "cluster/collectives/mpi_transport.h"

#include <algorithm>
#include <thread>

#include "cluster/activity.h"
#include "cluster/collectives/message_limit.h"
#include "cluster/failure.h"

namespace kgtrain {
namespace {

std::int64_t message_limit = std::int64_t{1} << 30;

// Calls post(address, count) for each message that a tensor is cut into.
template <class Post>
void for_each_message(const Tensor& tensor, const Post& post) {
  TORCH_CHECK(tensor.is_cpu() && tensor.is_contiguous(), "MPI carries contiguous host tensors");
  const auto bytes = static_cast<std::int64_t>(tensor.nbytes());
  for (std::int64_t offset = 0; offset < bytes; offset += message_limit) {
    post(static_cast<char*>(tensor.data_ptr()) + offset,
         static_cast<int>(std::min(message_limit, bytes - offset)));
  }
}

// The buffers of exchanges that an exception abandoned. MPI may still write to them, so they are never freed.
std::vector<Tensors>& abandoned_buffers() {
  static auto* const buffers = new std::vector<Tensors>;
  return *buffers;
}

// In the terms' order. Each stretch of the total takes them all while it is in cache.
void add_up(const Tensor& total, const Tensors& terms, bool accumulate) {
  const std::int64_t stretch = total.is_cpu() ? std::int64_t{1} << 17 : total.numel();
  for (std::int64_t first = 0; first < total.numel(); first += stretch) {
    const Tensor sum = total.slice(0, first, first + stretch);
    bool started = accumulate;
    for (const Tensor& term : terms) {
      if (term.data_ptr() == total.data_ptr()) continue;
      const Tensor next = term.slice(0, first, first + stretch);
      std::exchange(started, true) ? sum.add_(next) : sum.copy_(next);
    }
  }
}

struct Exchange {
  std::vector<MPI_Request> requests;
  Tensors buffers;
  bool done = false;

  ~Exchange() {
    if (!done) abandoned_buffers().push_back(std::move(buffers));
  }

  void wait() {
    for (int complete = 0; true; std::this_thread::yield()) {
      MPI_Testall(static_cast<int>(requests.size()), requests.data(), &complete, MPI_STATUSES_IGNORE);
      if (complete != 0) break;
      throw_if_peer_failed();
    }
    done = true;
  }
};

}  // namespace

std::int64_t set_message_limit(std::int64_t bytes) { return std::exchange(message_limit, bytes); }

MpiTransport::MpiTransport(MPI_Comm communicator) : communicator_(communicator) {
  MPI_Comm_rank(communicator_, &rank_);
  MPI_Comm_size(communicator_, &size_);
}

MpiTransport::~MpiTransport() { MPI_Comm_free(&communicator_); }

Pending MpiTransport::start_exchange(const char* name, const Tensors& arriving, const Tensors& leaving,
                                     std::function<void()> finish) {
  auto exchange = std::make_shared<Exchange>();
  // Messages between two ranks match in the order posted, so one tag serves collectives that overlap.
  for (int distance = 1; distance < size_; ++distance) {
    const int from = (rank_ + size_ - distance) % size_;
    const int to = (rank_ + distance) % size_;
    for_each_message(arriving[from], [&](char* address, int count) {
      MPI_Irecv(address, count, MPI_BYTE, from, 0, communicator_, &exchange->requests.emplace_back());
    });
    for_each_message(leaving[to], [&](char* address, int count) {
      MPI_Isend(address, count, MPI_BYTE, to, 0, communicator_, &exchange->requests.emplace_back());
    });
    exchange->buffers.insert(exchange->buffers.end(), {arriving[from], leaving[to]});
  }
  return Pending([name, exchange, finish = std::move(finish)] {
    const Activity activity(name, Activity::Kind::kCommunication);
    exchange->wait();
    if (finish) finish();
  });
}

Pending MpiTransport::start_all_gather(const Tensor& whole, const Tensor& part) {
  const Tensors parts = whole.view({-1}).tensor_split(size_);
  if (parts[rank_].data_ptr() != part.data_ptr()) parts[rank_].copy_(part.view({-1}));
  return start_exchange("all-gather", parts, Tensors(size_, part));
}

Pending MpiTransport::start_sum(const char* name, const Tensor& total, const Tensors& parts,
                                bool accumulate) {
  Tensors terms(size_);
  for (int peer = 0; peer < size_; ++peer) {
    terms[peer] = peer == rank_ ? parts[peer] : empty_tensor(total.sizes(), total.options());
  }
  const bool in_place = terms[rank_].data_ptr() == total.data_ptr();
  return start_exchange(name, terms, parts, [=] { add_up(total, terms, accumulate || in_place); });
}

Pending MpiTransport::start_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) {
  return start_sum("reduce-scatter", total.view({-1}), whole.view({-1}).tensor_split(size_), accumulate);
}

void MpiTransport::all_sum(const Tensor& values) {
  // Each element is summed by one rank, which tells the others.
  const Tensors parts = values.view({-1}).tensor_split(size_);
  start_sum("all-reduce", parts[rank_], parts, true).wait();
  start_exchange("all-reduce", parts, Tensors(size_, parts[rank_])).wait();
}

void MpiTransport::exchange_rows(const Tensor& arriving, const Tensor& leaving,
                                 const std::vector<std::int64_t>& received,
                                 const std::vector<std::int64_t>& sent) {
  const Tensors inbound = arriving.split_with_sizes(received);
  const Tensors outbound = leaving.split_with_sizes(sent);
  inbound[rank_].copy_(outbound[rank_]);
  start_exchange("all-to-all", inbound, outbound).wait();
}

}  // namespace kgtrain
