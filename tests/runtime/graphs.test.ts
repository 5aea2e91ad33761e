import { expect, test } from 'vitest';
import { HELPERS, lines, runMain } from './support';

const twoNodes = `
  cudaGraph_t graph; cudaGraphNode_t first, second; cudaGraphExec_t instance;
  cudaGraphCreate(&graph, 0);
  cudaHostNodeParams say = {[](void *text) { puts((char *)text); }, (void *)"first"};
  cudaGraphAddHostNode(&first, graph, nullptr, 0, &say);
  say.userData = (void *)"second";
  cudaGraphAddHostNode(&second, graph, nullptr, 0, &say);
  cudaGraphAddDependencies(graph, &second, &first, nullptr, 1);`;

test('a node may wait for one that was added after it', () => {
  const { stdout } = runMain(
    `${twoNodes} cudaGraphInstantiate(&instance, graph); cudaGraphLaunch(instance, 0); cudaDeviceSynchronize();`,
  );
  expect(lines(stdout)).toEqual(['second', 'first']);
});

test('an instance refuses an update of another shape, and a cycle cannot be instantiated', () => {
  const { stdout } = runMain(
    `${twoNodes}
    cudaGraphInstantiate(&instance, graph);
    cudaGraphAddDependencies(graph, &first, &second, nullptr, 1);
    cudaGraphExecUpdateResultInfo info;
    SHOW(cudaGraphExecUpdate(instance, graph, &info));
    SHOW(cudaGraphInstantiate(&instance, graph));`,
    HELPERS,
  );
  expect(lines(stdout)).toEqual(['ErrorGraphExecUpdateFailure', 'ErrorInvalidValue']);
});
