// Real API that Warpwalk cannot run. It is declared so that a use says so, instead of "unknown name".
#pragma once

[[ww::unsupported("this part of the graph API")]] extern cudaError_t
    cudaGraphAddMemAllocNode(...), cudaGraphAddMemFreeNode(...), cudaGraphAddNode(...), cudaGraphClone(...),
    cudaGraphDebugDotPrint(...), cudaGraphDestroyNode(...), cudaGraphExecGetFlags(...),
    cudaGraphExecHostNodeSetParams(...), cudaGraphExecMemcpyNodeSetParams(...),
    cudaGraphExecMemcpyNodeSetParams1D(...), cudaGraphExecMemsetNodeSetParams(...),
    cudaGraphExecNodeSetParams(...), cudaGraphGetEdges(...), cudaGraphHostNodeSetParams(...),
    cudaGraphInstantiateWithParams(...), cudaGraphKernelNodeCopyAttributes(...),
    cudaGraphKernelNodeGetAttribute(...), cudaGraphKernelNodeSetAttribute(...), cudaGraphNodeFindInClone(...),
    cudaGraphNodeGetDependencies(...), cudaGraphNodeGetDependentNodes(...), cudaGraphNodeGetEnabled(...),
    cudaGraphNodeSetEnabled(...), cudaGraphNodeSetParams(...), cudaGraphRemoveDependencies(...),
    cudaStreamBeginCaptureToGraph(...), cudaStreamGetCaptureInfo(...),
    cudaStreamUpdateCaptureDependencies(...);
[[ww::unsupported("this part of the graph API")]] typedef int
    cudaGraphNodeParams;

[[ww::unsupported("this call about memory pools")]] extern cudaError_t
    cudaDeviceSetMemPool(...), cudaMemGetDefaultMemPool(...), cudaMemGetMemPool(...),
    cudaMemPoolGetAccess(...), cudaMemPoolSetAccess(...), cudaMemSetMemPool(...);

[[ww::unsupported("sharing between processes")]] extern cudaError_t
    cudaIpcCloseMemHandle(...), cudaIpcGetEventHandle(...), cudaIpcGetMemHandle(...),
    cudaIpcOpenEventHandle(...), cudaIpcOpenMemHandle(...);
[[ww::unsupported("sharing between processes")]] typedef int
    cudaIpcMemHandle_t, cudaIpcEventHandle_t;

[[ww::unsupported("launch attributes and clusters")]] extern cudaError_t
    cudaCtxResetPersistingL2Cache(...), cudaOccupancyMaxActiveClusters(...),
    cudaOccupancyMaxPotentialClusterSize(...), cudaStreamCopyAttributes(...), cudaStreamGetAttribute(...),
    cudaStreamSetAttribute(...);
[[ww::unsupported("launch attributes and clusters")]] typedef int
    cudaLaunchAttribute, cudaStreamAttrValue, cudaAccessPolicyWindow;

[[ww::unsupported("surfaces")]] extern cudaError_t
    cudaCreateSurfaceObject(...), cudaDestroySurfaceObject(...), cudaGetSurfaceObjectResourceDesc(...);
[[ww::unsupported("surfaces")]] typedef int
    cudaSurfaceObject_t;

[[ww::unsupported("mipmapped textures")]] extern cudaError_t
    cudaFreeMipmappedArray(...), cudaGetMipmappedArrayLevel(...),
    cudaGraphicsResourceGetMappedMipmappedArray(...), cudaMallocMipmappedArray(...);
[[ww::unsupported("mipmapped textures")]] typedef int
    cudaMipmappedArray_t;

[[ww::unsupported("graphics interoperation")]] extern cudaError_t
    cudaGraphicsMapResources(...), cudaGraphicsResourceSetMapFlags(...),
    cudaGraphicsSubResourceGetMappedArray(...), cudaGraphicsUnmapResources(...),
    cudaGraphicsUnregisterResource(...);
[[ww::unsupported("graphics interoperation")]] typedef int
    cudaGraphicsResource, cudaGraphicsResource_t;

[[ww::unsupported("this runtime call")]] extern cudaError_t
    cudaDeviceGetByPCIBusId(...), cudaDeviceGetP2PAttribute(...), cudaDeviceGetPCIBusId(...),
    cudaDeviceGetTexture1DLinearMaxWidth(...), cudaFuncGetName(...), cudaFuncGetParamInfo(...),
    cudaFuncSetSharedMemConfig(...), cudaGetKernel(...), cudaGetTextureObjectResourceDesc(...),
    cudaGetTextureObjectResourceViewDesc(...), cudaGetTextureObjectTextureDesc(...), cudaInitDevice(...),
    cudaKernelSetAttributeForDevice(...), cudaMemRangeGetAttribute(...), cudaMemRangeGetAttributes(...),
    cudaMemcpy3DPeer(...), cudaMemcpy3DPeerAsync(...), cudaMemcpyArrayToArray(...),
    cudaMemcpyFromArrayAsync(...), cudaMemcpyToArrayAsync(...),
    cudaOccupancyAvailableDynamicSMemPerBlock(...),
    cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(...), cudaSetValidDevices(...),
    cudaStreamGetDevice(...), cudaStreamGetId(...), cudaThreadExchangeStreamCaptureMode(...);

[[ww::unsupported("this kind of texture read")]] extern __device__ int
    tex1DLod(...), tex2DLod(...), tex3DLod(...), tex2DGrad(...), texCubemap(...);
[[ww::unsupported("surfaces")]] extern __device__ int
    surf1Dread(...), surf1Dwrite(...), surf2Dread(...), surf2Dwrite(...), surf3Dread(...), surf3Dwrite(...);
[[ww::unsupported("this built-in")]] extern __device__ int
    __cvta_generic_to_global(...), __cvta_generic_to_shared(...), __barrier_sync(...),
    __barrier_sync_count(...), __brkpt(...);
