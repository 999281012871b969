// The means by which a host task may synchronise with the program's threads, apart from atomics.
// The linker sends the program's own calls of these functions here.

#include "check/order/threads.hpp"

#include <pthread.h>
#include <semaphore.h>

namespace {

int after_acquiring(int result) {
  if (result == 0) refsycl::check::host_task_acquires();
  return result;
}

} // namespace

using namespace refsycl::check;

extern "C" {

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  return after_acquiring(pthread_mutex_lock(mutex));
}

int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) {
  return after_acquiring(pthread_mutex_trylock(mutex));
}

// A wait on a condition variable takes the mutex again unseen, so unlocking acquires as well.
int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  host_task_releases();
  host_task_acquires();
  return pthread_mutex_unlock(mutex);
}

int __wrap_pthread_rwlock_rdlock(pthread_rwlock_t* lock) {
  return after_acquiring(pthread_rwlock_rdlock(lock));
}

int __wrap_pthread_rwlock_wrlock(pthread_rwlock_t* lock) {
  return after_acquiring(pthread_rwlock_wrlock(lock));
}

int __wrap_pthread_rwlock_unlock(pthread_rwlock_t* lock) {
  host_task_releases();
  host_task_acquires();
  return pthread_rwlock_unlock(lock);
}

int __wrap_sem_wait(sem_t* semaphore) { return after_acquiring(sem_wait(semaphore)); }

int __wrap_sem_post(sem_t* semaphore) {
  host_task_releases();
  return sem_post(semaphore);
}

} // extern "C"
