#include "tests/simulated_gpu/peer_links.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>

#include "base/threads.h"

namespace kgtrain::simulated {
namespace {

struct Header {
  std::int64_t number = 0;
  std::size_t bytes = 0;
};

// Repeats `transfer`, which is recv or send, until all has passed. False if the peer has gone.
template <class Transfer, class Byte>
bool transfer_all(const Transfer& transfer, int socket, Byte* next, std::size_t bytes) {
  while (bytes > 0) {
    const ssize_t passed = transfer(socket, next, bytes, MSG_NOSIGNAL);
    if (passed < 0 && errno == EINTR) continue;
    if (passed <= 0) return false;
    next += passed;
    bytes -= passed;
  }
  return true;
}

template <class Value>
bool receive_value(int socket, Value& value) {
  return transfer_all(::recv, socket, reinterpret_cast<char*>(&value), sizeof value);
}

template <class Value>
bool send_value(int socket, const Value& value) {
  return transfer_all(::send, socket, reinterpret_cast<const char*>(&value), sizeof value);
}

int new_socket() { return ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0); }
std::string address_key(int rank) { return "simulated address " + std::to_string(rank); }

}  // namespace

PeerLinks::PeerLinks(c10d::Store& store, int rank, int size) : rank_(rank), sockets_(size, -1) {
  const int server = new_socket();
  sockaddr_un own{.sun_family = AF_UNIX};
  auto* address = reinterpret_cast<sockaddr*>(&own);
  socklen_t length = sizeof own;
  // Given no name, Linux picks an unused one that leaves no file behind.
  TORCH_CHECK(::bind(server, address, sizeof own.sun_family) == 0 && ::listen(server, size) == 0 &&
                  ::getsockname(server, address, &length) == 0,
              "simulated GPU: cannot open a socket");
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(&own);
  store.set(address_key(rank), std::vector(bytes, bytes + length));

  for (int peer = 0; peer < rank; ++peer) {
    const std::vector<std::uint8_t> theirs = store.get(address_key(peer));
    sockets_[peer] = new_socket();
    TORCH_CHECK(
        ::connect(sockets_[peer], reinterpret_cast<const sockaddr*>(theirs.data()), theirs.size()) == 0 &&
            send_value(sockets_[peer], rank),
        "simulated GPU: its ranks must be on one host");
  }
  for (int left = size - 1 - rank; left > 0; --left) {
    const int accepted = ::accept4(server, nullptr, nullptr, SOCK_CLOEXEC);
    int peer = 0;
    TORCH_CHECK(receive_value(accepted, peer), "simulated GPU: a rank did not connect");
    sockets_.at(peer) = accepted;
  }
  ::close(server);
  for (int peer = 0; peer < size; ++peer) {
    if (peer != rank) listeners_.push_back(named_thread("simulated-link", [this, peer] { listen_to(peer); }));
  }
}

PeerLinks::~PeerLinks() {
  for (const int socket : sockets_) ::shutdown(socket, SHUT_RDWR);
  listeners_.clear();
  for (const int socket : sockets_) ::close(socket);
}

void PeerLinks::send(int peer, std::int64_t number, std::string_view message) {
  if (peer == rank_) return deliver(peer, number, std::string(message));
  if (send_value(sockets_[peer], Header{number, message.size()}))
    transfer_all(::send, sockets_[peer], message.data(), message.size());
}

std::string PeerLinks::receive(int peer, std::int64_t number) {
  std::unique_lock lock(mutex_);
  arrived_.wait(lock, [&] { return inbox_.contains({peer, number}); });
  return std::move(inbox_.extract({peer, number}).mapped());
}

void PeerLinks::deliver(int peer, std::int64_t number, std::string message) {
  const std::scoped_lock lock(mutex_);
  inbox_[{peer, number}] = std::move(message);
  arrived_.notify_one();
}

void PeerLinks::listen_to(int peer) {
  for (Header header; receive_value(sockets_[peer], header);) {
    std::string message(header.bytes, '\0');
    if (!transfer_all(::recv, sockets_[peer], message.data(), message.size())) return;
    deliver(peer, header.number, std::move(message));
  }
}

}  // namespace kgtrain::simulated
