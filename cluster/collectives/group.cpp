#include "cluster/collectives/group.h"

#include <algorithm>
#include <numeric>

#include "cluster/collectives/mpi_transport.h"

namespace kgtrain {
namespace {

Tensor bytes_tensor(const std::string& bytes) {
  Tensor tensor = empty_tensor({std::ssize(bytes)}, at::kByte);
  std::copy(bytes.begin(), bytes.end(), static_cast<char*>(tensor.data_ptr()));
  return tensor;
}

// Never destroyed.
std::vector<std::unique_ptr<Transport>>& abandoned_transports() {
  static auto* const transports = new std::vector<std::unique_ptr<Transport>>;
  return *transports;
}

}  // namespace

Group::Group(std::unique_ptr<MpiTransport> host) : host_(std::move(host)) {}

Group::~Group() {
  if (std::uncaught_exceptions() > 0) abandon_gpu_collectives();
}

void Group::abandon_gpu_collectives() {
  if (cuda_) abandoned_transports().push_back(std::move(cuda_));
}

bool Group::any_abandoned() { return !abandoned_transports().empty(); }

int Group::rank() const { return host_->rank(); }
int Group::size() const { return host_->size(); }

std::unique_ptr<Group> Group::split(int colour, int key) {
  barrier();  // MPI's call would block for ever on a rank that has failed.
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split(host_->communicator(), colour, key, &part);
  return std::make_unique<Group>(std::make_unique<MpiTransport>(part));
}

Transport& Group::transport_for(const Tensor& tensor) {
  // A group of one sends nothing, and its local copies and sums work on any device.
  if (tensor.is_cpu() || size() == 1) return *host_;
  if (!cuda_) cuda_ = make_cuda_transport(*this);
  return *cuda_;
}

Pending Group::start_all_gather(const Tensor& whole, const Tensor& part) {
  TORCH_CHECK(whole.numel() == part.numel() * size(), "all-gather needs equal parts");
  return transport_for(whole).start_all_gather(whole, part);
}

Pending Group::start_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) {
  TORCH_CHECK(whole.numel() == total.numel() * size(), "reduce-scatter needs equal parts");
  return transport_for(whole).start_reduce_scatter(total, whole, accumulate);
}

Pending Group::start_ordered_reduce_scatter(const Tensor& total, const Tensor& whole, bool accumulate) {
  TORCH_CHECK(whole.numel() == total.numel() * size(), "reduce-scatter needs equal parts");
  return transport_for(whole).start_ordered_reduce_scatter(total, whole, accumulate);
}

void Group::all_sum(const Tensor& values) { transport_for(values).all_sum(values); }

Tensor Group::exchange_rows(const Tensor& rows, const std::vector<std::int64_t>& sent,
                            const std::vector<std::int64_t>& received) {
  std::vector<std::int64_t> shape = rows.sizes().vec();
  shape.front() = std::accumulate(received.begin(), received.end(), std::int64_t{0});
  Tensor arriving = empty_tensor(shape, rows.options());
  transport_for(rows).exchange_rows(arriving, rows, received, sent);
  return arriving;
}

std::vector<std::int64_t> Group::exchange_counts(const std::vector<std::int64_t>& sent) {
  const std::vector<std::int64_t> ones(size(), 1);
  return to_vector<std::int64_t>(exchange_rows(to_tensor(sent), ones, ones));
}

std::vector<std::string> Group::exchange(const std::vector<std::string>& messages) {
  std::vector<std::int64_t> sent;
  std::string joined;
  for (const std::string& message : messages) {
    sent.push_back(std::ssize(message));
    joined += message;
  }
  const std::vector<std::int64_t> received = exchange_counts(sent);
  const Tensor arrived = exchange_rows(bytes_tensor(joined), sent, received);
  std::vector<std::string> result;
  const auto* next = static_cast<const char*>(arrived.data_ptr());
  for (const std::int64_t length : received) {
    result.emplace_back(next, next + length);
    next += length;
  }
  return result;
}

std::vector<std::string> Group::all_gather(const std::string& message) {
  return exchange(std::vector<std::string>(size(), message));
}

std::vector<std::int64_t> Group::all_gather(std::int64_t value) {
  return exchange_counts(std::vector<std::int64_t>(size(), value));
}

std::string Group::broadcast(const std::function<std::string()>& produce) {
  return all_gather(rank() == 0 ? produce() : std::string()).front();
}

std::int64_t Group::sum(std::int64_t value) {
  const std::vector<std::int64_t> values = all_gather(value);
  return std::accumulate(values.begin(), values.end(), std::int64_t{0});
}

std::int64_t Group::max(std::int64_t value) { return std::ranges::max(all_gather(value)); }

void Group::barrier() { all_gather(std::int64_t{0}); }

}  // namespace kgtrain
