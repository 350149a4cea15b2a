// Storage that a file backs. Levels read and write the copy in memory, and only a thread of its own waits for the disk.
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "gentity/storage_file.hpp"
#include "storage/database.hpp"

namespace gentity {
namespace {

/// The rest after each transaction, in which further changes gather.
constexpr Time write_interval = 100ms;
constexpr Time retry_interval = 1s;
/// Changes to one key replace each other, so only a stream of new keys to a disk that hangs gets this far.
constexpr std::size_t longest_backlog = 1'000'000;

class FileStorage final : public Storage {
 public:
  explicit FileStorage(const std::filesystem::path& file) : database_(file) {
    Storage::commit(database_.read_all());
    writer_ = std::thread([this] { write_until_closed(); });
  }

  /// The writer makes one more attempt at what is left.
  ~FileStorage() override {
    {
      const std::scoped_lock lock(mutex_);
      is_closing_ = true;
    }
    changed_.notify_all();
    writer_.join();
  }

  FileStorage(const FileStorage&) = delete;
  FileStorage& operator=(const FileStorage&) = delete;

  void commit(const Changes& changes) override {
    Storage::commit(changes);
    const std::scoped_lock lock(mutex_);
    if (backlog_.empty()) changed_.notify_all();
    for (const auto& [place, value] : changes) backlog_.insert_or_assign(place, value);
  }

  [[nodiscard]] std::string fault(Access access) const override {
    if (access == Access::read) return {};
    const std::scoped_lock lock(mutex_);
    return fault_.empty() && backlog_.size() > longest_backlog ? "the disk does not keep up with the storage" : fault_;
  }

  void flush() override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !is_writing_; });
    if (!backlog_.empty()) write_backlog(lock);
    if (!fault_.empty()) throw InputError(fault_);
  }

 private:
  void write_until_closed() {
    std::unique_lock lock(mutex_);
    for (bool is_last = false; !is_last;) {
      changed_.wait(lock, [&] { return !is_writing_ && (is_closing_ || !backlog_.empty()); });
      is_last = is_closing_;
      if (!backlog_.empty()) write_backlog(lock);
      changed_.wait_for(lock, fault_.empty() ? write_interval : retry_interval, [&] { return is_closing_; });
    }
  }

  /// The lock is released while the disk works. Changes that cannot be written go back, under any newer ones.
  void write_backlog(std::unique_lock<std::mutex>& lock) {
    Changes batch = std::exchange(backlog_, {});
    is_writing_ = true;
    lock.unlock();
    std::string fault;
    try {
      database_.write(batch);
      batch.clear();
    } catch (const std::exception& error) {
      fault = error.what();
    }
    lock.lock();
    backlog_.merge(batch);
    fault_ = std::move(fault);
    is_writing_ = false;
    changed_.notify_all();
  }

  storage::Database database_;  ///< Used by the thread that has set `is_writing_`.
  mutable std::mutex mutex_;    ///< Guards the four below.
  Changes backlog_;
  std::string fault_;  ///< Why the latest transaction failed.
  bool is_writing_ = false;
  bool is_closing_ = false;
  std::condition_variable changed_;
  std::thread writer_;
};

}  // namespace

std::shared_ptr<Storage> open_storage(const std::filesystem::path& file) { return std::make_shared<FileStorage>(file); }

}  // namespace gentity
