"""What can be known of CUDA without a GPU, and one comparison that needs one."""

import re
from dataclasses import replace

import numpy as np
import onnx
import pytest

from paraphrase import Detector, loading
from paraphrase.cli import device
from paraphrase.downloads import deep
from paraphrase.errors import SetupError
from paraphrase.graders import open_model
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference import driver
from paraphrase.inference.bundle import Bundle, released_folder
from paraphrase.inference.context_encoder import FLOAT_GRAPH, INTEGER_GRAPH
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Graph, Runtime, cuda_runtime
from paraphrase.text.reading import read_sentence
from support.tiny_deep import install_deep

# Operators with a CUDA kernel at these opsets, from docs/OperatorKernels.md of microsoft/onnxruntime
# at commit 008eeb96a1e2e8d5c23519a81a837f52b54d384b. Any other runs on the CPU, with a copy each way.
# Element types are not recorded. Left out: retired operators, MatMulInteger (no kernel for the uint8
# activations that quantising gives), and those of com.microsoft that an encoder has no use for.
OPSETS = {"": 17, "com.microsoft": 1}
KERNELS = {
    "": """
        Abs Add And ArgMax ArgMin AveragePool BatchNormalization Cast Ceil Clip Compress Concat
        ConcatFromSequence ConstantOfShape Conv ConvTranspose Cos CumSum DepthToSpace DequantizeLinear Div
        Dropout Einsum Elu Equal Erf Exp Expand EyeLike Flatten Floor GRU Gather GatherElements GatherND Gemm
        GlobalAveragePool GlobalMaxPool Greater GreaterOrEqual GridSample HardSigmoid Identity If
        InstanceNormalization IsInf IsNaN LRN LSTM LayerNormalization LeakyRelu Less LessOrEqual Log
        LogSoftmax Loop MatMul Max MaxPool Min Mod Mul Neg NonZero Not OneHot Or PRelu Pad Pow QuantizeLinear
        RNN RandomNormal RandomNormalLike RandomUniform RandomUniformLike Range Reciprocal ReduceL1 ReduceL2
        ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum ReduceSumSquare Relu
        Reshape Resize ReverseSequence RoiAlign Round Scan ScatterElements ScatterND Selu SequenceAt
        SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength Shape Shrink Sigmoid Sign
        Sin Size Slice Softmax Softplus Softsign SpaceToDepth Split Sqrt Squeeze Sub Sum Tanh ThresholdedRelu
        Tile TopK Transpose Trilu Unsqueeze Where Xor
    """,
    "com.microsoft": """
        Attention BiasGelu BiasSoftmax EmbedLayerNormalization FastGelu FusedMatMul Gelu MultiHeadAttention
        QuickGelu SkipLayerNormalization
    """,
}

TEXTS = [
    ("Hello", "Hi"),
    ("Stop", "Please stop the car at the next corner."),
    ("The senate passed the farm bill on Tuesday.", "On Tuesday senators approved the bill on farming."),
    ("The dog chased the cat.", "The cat chased the dog."),
    ("这家公司发布了一款新的智能手机。", "该公司推出了新款手机。"),
    ("Сборная выиграла финальный матч по пенальти.", "Команда победила в финале."),
    ("Heavy snow closed the road.", "Дорогу закрыли из-за сильного снегопада."),
    (
        "After a week of heavy rain the river rose above its banks, flooded the lower town and forced "
        "hundreds of families to spend the night in the school on the hill.",
        "Many families slept in a school after the swollen river flooded part of the town.",
    ),
]
PAIRS = [(read_sentence(a).sentence, read_sentence(b).sentence) for a, b in TEXTS]
each_model = pytest.mark.parametrize("model", ["hybrid", "deep"])


class Driver:
    """The five calls that we make of NVIDIA's library."""

    def __init__(self, capability, version, status=0):
        self.cuInit = lambda flags: status
        self.cuDeviceGet = lambda device, ordinal: 0
        self.cuDriverGetVersion = lambda out: setattr(out.contents, "value", version)
        self.cuDeviceGetName = lambda out, size, device: setattr(out, "value", b"Tesla")
        attributes = dict(zip((75, 76), capability, strict=True))
        self.cuDeviceGetAttribute = lambda out, key, device: setattr(out.contents, "value", attributes[key])


def operators_of(path):
    model = onnx.load(path, load_external_data=False)
    assert {each.domain: each.version for each in model.opset_import}.items() <= OPSETS.items()
    return {(node.domain, node.op_type) for node in model.graph.node}


def without_kernel(path):
    return {name for domain, name in operators_of(path) if name not in KERNELS[domain].split()}


def grade(models, pairs, model):
    return grade_pairs(Encodings(models, None, [], ()), pairs, open_model(model, models).sentences)


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return install_deep(tmp_path_factory.mktemp("deep"))


@pytest.fixture
def pretend_cuda(monkeypatch):
    monkeypatch.setattr(loading, "cuda_runtime", lambda: Runtime(batched=True))


@pytest.fixture
def few_pairs(monkeypatch):
    for name, value in {"_PAIRS": device._PAIRS[:8], "_WARMING": 1, "_ALONE": 2}.items():
        monkeypatch.setattr(device, name, value)


@pytest.fixture(scope="module")
def batched(downloads):
    """CUDA's way of working, on the CPU."""
    return Models(Bundle(), Runtime(batched=True), downloads=downloads)


@pytest.fixture
def no_gpu():
    try:
        cuda_runtime()
    except SetupError:
        return
    pytest.skip("this machine has a GPU")


@pytest.fixture(scope="module")
def on_gpu(downloads):
    bundle = Bundle()
    try:
        runtime = cuda_runtime()
    except SetupError as error:
        pytest.skip(f"needs an NVIDIA GPU: {error}")
    models = Models(bundle, runtime, downloads=downloads)
    try:
        models.graph(FLOAT_GRAPH)
    except SetupError as error:
        if "could not load CUDA" not in str(error):
            raise
        pytest.skip(f"needs the `cuda` extra: {error}")
    return models


@pytest.mark.parametrize(
    ("full", "small"),
    [
        (released_folder() / f"{FLOAT_GRAPH}.onnx", released_folder() / f"{INTEGER_GRAPH}.onnx"),
        (deep.GRAPHS / deep.FLOAT_GRAPH, deep.GRAPHS / deep.INTEGER_GRAPH),
    ],
)
def test_the_float_graphs_have_a_kernel_for_every_operator_and_no_convolution(full, small):
    assert without_kernel(full) == set()
    assert "Conv" not in {name for _, name in operators_of(full)}
    assert without_kernel(small), "the 8-bit graphs are for the CPU only"


def test_only_the_encoder_and_the_entailment_model_are_given_the_gpu(downloads, monkeypatch):
    devices, load = {}, Graph.__init__

    def record(graph, path, runtime, *rest):
        devices[path.stem] = runtime.device
        load(graph, path, replace(runtime, device="cpu"), *rest)

    monkeypatch.setattr(Graph, "__init__", record)
    models = Models(Bundle(), Runtime("cuda", batched=True), downloads=downloads)
    for model in ("wurae", "deep"):
        grade(models, PAIRS[:3], model)
    assert {name for name in devices if devices[name] == "cuda"} == {FLOAT_GRAPH, "entailment_float"}
    assert devices.keys() >= {"parser", "wurae", "sentence", "sentence_hybrid"}


@pytest.mark.parametrize(
    ("capability", "version", "expected"),
    [
        ((7, 0), 13000, r"Tesla, of compute capability 7\.0, .* CUDA 13\.0: .*needs compute capability 7\.5"),
        ((8, 6), 12040, r"capability 8\.6, .* CUDA 12\.4: .*needs a driver for CUDA 13\.0"),
        ((9, 0), 13010, r"capability 9\.0, .* CUDA 13\.1: no kernel image.*`cuda` extra"),
    ],
)
def test_a_failure_on_a_gpu_names_its_capability_and_driver(
    monkeypatch, pretend_cuda, capability, version, expected
):
    def fail(graph, feeds):
        raise RuntimeError("no kernel image\nis available")

    monkeypatch.setattr(driver, "_load_driver", lambda: Driver(capability, version))
    monkeypatch.setattr(Graph, "run", fail)
    with pytest.raises(SetupError, match=expected):
        Detector(device="cuda")


def test_a_driver_without_a_gpu_is_told_from_no_driver(monkeypatch):
    monkeypatch.setattr(driver, "_load_driver", lambda: Driver((0, 0), 12080, status=100))
    with pytest.raises(SetupError, match=r"for CUDA 12\.8, found no usable GPU \(error 100\)"):
        driver.find_gpu()


@pytest.mark.usefixtures("no_gpu", "few_pairs")
def test_the_command_says_why_the_cpu_is_used_and_times_it(paraphrase, monkeypatch):
    status, output, _ = paraphrase("device")
    assert status == 0
    assert re.search("The CPU is used. CUDA does not work: .*(NVIDIA driver|no CUDA provider)", output)
    assert re.search(r"hybrid +cpu +\d+\.\d +\d+", output)
    monkeypatch.setenv("PARAPHRASE_DEVICE", "cuda")
    assert paraphrase("device")[0] == 1


@pytest.mark.usefixtures("pretend_cuda", "few_pairs")
@pytest.mark.parametrize("is_faulty", [False, True])
def test_the_command_compares_the_two_devices(paraphrase, monkeypatch, is_faulty):
    run = Graph.run

    def blur(graph, feeds):
        return [np.ones_like(each) if graph.runtime.batched else each for each in run(graph, feeds)]

    monkeypatch.setattr(driver, "_load_driver", lambda: Driver((8, 6), 13000))
    monkeypatch.setattr(Graph, "run", blur if is_faulty else run)
    status, output, errors = paraphrase("device")
    assert (status, "hybrid strays" in errors) == (is_faulty, is_faulty)
    assert "GPU: Tesla, of compute capability 8.6, with a driver for CUDA 13.0\nCUDA is used." in output
    assert re.search(r"hybrid +cuda +\d", output)
    assert "wurae: 8 of 8 verdicts are the same; probabilities differ by 0.000" in output


@pytest.mark.usefixtures("no_gpu")
def test_cuda_without_a_gpu_is_refused_in_one_line():
    with pytest.raises(SetupError, match=r"CUDA does not work: .*(NVIDIA driver|no CUDA provider)") as caught:
        Detector(device="cuda")
    assert len(str(caught.value).splitlines()) == 1


@pytest.mark.usefixtures("no_gpu")
def test_auto_without_a_gpu_quietly_takes_the_cpu(capfd):
    with Detector(device="auto") as detector:
        assert detector.info()["device"] == "cpu"
    assert capfd.readouterr().out == ""


@each_model
def test_padding_changes_no_grade(batched, model):
    alone = np.concatenate([grade(batched, [pair], model) for pair in PAIRS])
    assert np.ptp(alone, axis=0).max() > 0.1, "grades that are all alike would hide a leak"
    np.testing.assert_allclose(grade(batched, PAIRS, model), alone, rtol=0, atol=1e-4, equal_nan=False)


@each_model
def test_the_gpu_agrees_with_the_cpu(on_gpu, batched, model):
    expected = grade(batched, PAIRS, model)
    together = grade(on_gpu, PAIRS, model)
    alone = np.concatenate([grade(on_gpu, [pair], model) for pair in PAIRS])
    # Sums run in another order there, which can tip the rounding of a stored vector.
    np.testing.assert_allclose([together, alone], [expected, expected], rtol=0, atol=1e-3, equal_nan=False)
