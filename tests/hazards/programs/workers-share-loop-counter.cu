// Each pthread is given the address of the loop counter, which goes on changing.
#include <cstdio>
#include <pthread.h>
void *work(void *argument) {
  printf("worker %d\n", *(int *)argument); // hazard: global-race
  return nullptr;
}
int main() {
  pthread_t workers[3];
  int i;
  for (i = 0; i < 3; i++) pthread_create(&workers[i], nullptr, work, &i); // hazard: global-race
  for (pthread_t worker : workers) pthread_join(worker, nullptr);
}
