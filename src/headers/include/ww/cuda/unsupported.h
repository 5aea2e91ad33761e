// Real API that Warpwalk cannot run. It is declared so that a use says so, instead of "unknown name".
#pragma once

[[ww::unsupported("building or editing a graph node by node (stream capture works)")]] extern cudaError_t
    cudaGraphAddDependencies(...), cudaGraphAddEmptyNode(...), cudaGraphAddHostNode(...),
    cudaGraphAddKernelNode(...), cudaGraphAddMemAllocNode(...), cudaGraphAddMemFreeNode(...),
    cudaGraphAddMemcpyNode(...), cudaGraphAddMemcpyNode1D(...), cudaGraphAddMemsetNode(...),
    cudaGraphAddNode(...), cudaGraphClone(...), cudaGraphCreate(...), cudaGraphDebugDotPrint(...),
    cudaGraphDestroyNode(...), cudaGraphExecGetFlags(...), cudaGraphExecHostNodeSetParams(...),
    cudaGraphExecKernelNodeSetParams(...), cudaGraphExecMemcpyNodeSetParams(...),
    cudaGraphExecMemcpyNodeSetParams1D(...), cudaGraphExecMemsetNodeSetParams(...),
    cudaGraphExecNodeSetParams(...), cudaGraphExecUpdate(...), cudaGraphGetEdges(...),
    cudaGraphGetRootNodes(...), cudaGraphHostNodeSetParams(...), cudaGraphInstantiateWithParams(...),
    cudaGraphKernelNodeCopyAttributes(...), cudaGraphKernelNodeGetAttribute(...),
    cudaGraphKernelNodeSetAttribute(...), cudaGraphKernelNodeSetParams(...), cudaGraphNodeFindInClone(...),
    cudaGraphNodeGetDependencies(...), cudaGraphNodeGetDependentNodes(...), cudaGraphNodeGetEnabled(...),
    cudaGraphNodeGetType(...), cudaGraphNodeSetEnabled(...), cudaGraphNodeSetParams(...),
    cudaGraphRemoveDependencies(...), cudaGraphUpload(...), cudaStreamBeginCaptureToGraph(...),
    cudaStreamGetCaptureInfo(...), cudaStreamUpdateCaptureDependencies(...);
[[ww::unsupported("building or editing a graph node by node (stream capture works)")]] typedef int
    cudaKernelNodeParams, cudaMemsetParams, cudaHostNodeParams, cudaGraphNodeParams, cudaGraphNodeType,
    cudaGraphExecUpdateResult, cudaGraphExecUpdateResultInfo;

[[ww::unsupported("memory pools (cudaMallocAsync works)")]] extern cudaError_t
    cudaDeviceGetDefaultMemPool(...), cudaDeviceGetMemPool(...), cudaDeviceSetMemPool(...),
    cudaMallocFromPoolAsync(...), cudaMemGetDefaultMemPool(...), cudaMemGetMemPool(...),
    cudaMemPoolCreate(...), cudaMemPoolDestroy(...), cudaMemPoolGetAccess(...), cudaMemPoolGetAttribute(...),
    cudaMemPoolSetAccess(...), cudaMemPoolSetAttribute(...), cudaMemPoolTrimTo(...), cudaMemSetMemPool(...);
[[ww::unsupported("memory pools (cudaMallocAsync works)")]] typedef int
    cudaMemPool_t, cudaMemPoolProps;

[[ww::unsupported("sharing between processes")]] extern cudaError_t
    cudaIpcCloseMemHandle(...), cudaIpcGetEventHandle(...), cudaIpcGetMemHandle(...),
    cudaIpcOpenEventHandle(...), cudaIpcOpenMemHandle(...);
[[ww::unsupported("sharing between processes")]] typedef int
    cudaIpcMemHandle_t, cudaIpcEventHandle_t;

[[ww::unsupported("launch attributes and clusters")]] extern cudaError_t
    cudaCtxResetPersistingL2Cache(...), cudaLaunchKernelEx(...), cudaLaunchKernelExC(...),
    cudaOccupancyMaxActiveClusters(...), cudaOccupancyMaxPotentialClusterSize(...),
    cudaStreamCopyAttributes(...), cudaStreamGetAttribute(...), cudaStreamSetAttribute(...);
[[ww::unsupported("launch attributes and clusters")]] typedef int
    cudaLaunchConfig_t, cudaLaunchAttribute, cudaStreamAttrValue, cudaAccessPolicyWindow;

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
    cudaArrayGetInfo(...), cudaDeviceGetByPCIBusId(...), cudaDeviceGetP2PAttribute(...),
    cudaDeviceGetPCIBusId(...), cudaDeviceGetTexture1DLinearMaxWidth(...), cudaEventRecordWithFlags(...),
    cudaFuncGetName(...), cudaFuncGetParamInfo(...), cudaFuncSetSharedMemConfig(...), cudaGetChannelDesc(...),
    cudaGetKernel(...), cudaGetTextureObjectResourceDesc(...), cudaGetTextureObjectResourceViewDesc(...),
    cudaGetTextureObjectTextureDesc(...), cudaInitDevice(...), cudaKernelSetAttributeForDevice(...),
    cudaMemRangeGetAttribute(...), cudaMemRangeGetAttributes(...), cudaMemcpy2DArrayToArray(...),
    cudaMemcpy2DFromArrayAsync(...), cudaMemcpy2DToArrayAsync(...), cudaMemcpy3DPeer(...),
    cudaMemcpy3DPeerAsync(...), cudaMemcpyArrayToArray(...), cudaMemcpyFromArrayAsync(...),
    cudaMemcpyPeerAsync(...), cudaMemcpyToArrayAsync(...), cudaMemset3DAsync(...),
    cudaOccupancyAvailableDynamicSMemPerBlock(...),
    cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(...), cudaSetValidDevices(...),
    cudaStreamGetDevice(...), cudaStreamGetId(...), cudaThreadExchangeStreamCaptureMode(...);

[[ww::unsupported("this kind of texture read")]] extern __device__ int
    tex1DLayered(...), tex1DLod(...), tex2DLod(...), tex3DLod(...), tex2DGrad(...), tex2Dgather(...),
    texCubemap(...);
[[ww::unsupported("surfaces")]] extern __device__ int
    surf1Dread(...), surf1Dwrite(...), surf2Dread(...), surf2Dwrite(...), surf3Dread(...), surf3Dwrite(...);
[[ww::unsupported("this built-in")]] extern __device__ int
    __isGlobal(...), __isShared(...), __isConstant(...), __isLocal(...), __cvta_generic_to_global(...),
    __cvta_generic_to_shared(...), __barrier_sync(...), __barrier_sync_count(...), __brkpt(...);
