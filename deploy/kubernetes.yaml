# Build deploy/Containerfile, push it, and name it in both `image` lines. Then see docs/install.md for the two secrets.
apiVersion: v1
kind: ConfigMap
metadata:
  name: condorbot
data:
  # deploy/condorbot.yaml explains the keys. A pod has no HTCondor configuration, so name the collector.
  condorbot.yaml: |
    site: generic
    pools:
      - name: default
        collector: cm.example.org
        trusted_schedds: []
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: condorbot
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 5Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: condorbot
spec:
  # One serve works on a database at a time.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: condorbot}
  template:
    metadata:
      labels: {app.kubernetes.io/name: condorbot}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 120
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        # A mounted secret is root's, and HTCondor ignores a token file that is not its user's alone.
        - name: own-the-tokens
          image: condorbot
          command: [sh, -c, install -m 600 /secret/* /tokens]
          volumeMounts:
            - {name: secret-tokens, mountPath: /secret, readOnly: true}
            - {name: tokens, mountPath: /tokens}
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      containers:
        - name: condorbot
          image: condorbot
          args: [serve]
          envFrom:
            - secretRef: {name: condorbot-environment}
          env:
            - {name: CONDORBOT_CONFIG, value: /etc/condorbot/condorbot.yaml}
            - {name: CONDORBOT_DATABASE, value: "sqlite:////var/lib/condorbot/condorbot.db"}
            - {name: CONDORBOT_LISTEN, value: "0.0.0.0:3000"}
            - {name: _CONDOR_SEC_TOKEN_DIRECTORY, value: /tokens}
            - {name: _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS, value: IDTOKENS}
          ports:
            - {name: http, containerPort: 3000}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 10
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: configuration, mountPath: /etc/condorbot, readOnly: true}
            - {name: tokens, mountPath: /tokens, readOnly: true}
            - {name: state, mountPath: /var/lib/condorbot}
            - {name: tmp, mountPath: /tmp}
          securityContext: *confined
      volumes:
        - {name: configuration, configMap: {name: condorbot}}
        - {name: secret-tokens, secret: {secretName: condorbot-tokens}}
        - {name: tokens, emptyDir: {medium: Memory}}
        - {name: state, persistentVolumeClaim: {claimName: condorbot}}
        - {name: tmp, emptyDir: {}}
---
# For Prometheus, Mattermost, and Slack over HTTP. Publish only /mattermost/ and /slack/events outside the cluster.
apiVersion: v1
kind: Service
metadata:
  name: condorbot
  labels: {app.kubernetes.io/name: condorbot}
spec:
  selector: {app.kubernetes.io/name: condorbot}
  # A bot that cannot see one thing still answers, and its metrics matter most then.
  publishNotReadyAddresses: true
  ports:
    - {name: http, port: 3000, targetPort: http}
