# One pod for each shard, on all three engines. Set the image, BASE_URL and the volume claim.
# The image is deploy/Containerfile's, with journeys/ and .snapshots/ copied into /home/jr.
apiVersion: batch/v1
kind: Job
metadata:
  name: journeys
spec:
  completionMode: Indexed
  completions: 4 # The same as SHARDS.
  parallelism: 4
  # A failed shard is not run again, and does not stop the others. This needs Kubernetes 1.29.
  backoffLimitPerIndex: 0
  activeDeadlineSeconds: 1800
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
      containers:
        - name: jr
          image: registry.example/journeys:1
          command: [tini, --, sh, -c]
          # Kubernetes counts from 0 and jr from 1. It also turns each doubled dollar sign into one.
          args:
            - >-
              shard=$$((JOB_COMPLETION_INDEX + 1));
              exec jr --engine all test journeys --base-url "$BASE_URL" --jobs 2
              --shard "$shard/$SHARDS" --report "/reports/$shard"
          env:
            - name: BASE_URL
              value: http://shop.staging.svc
            - name: SHARDS
              value: "4"
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 4Gi }
          volumeMounts:
            - { name: reports, mountPath: /reports }
            - { name: shm, mountPath: /dev/shm }
      volumes:
        - name: reports
          persistentVolumeClaim:
            claimName: journey-reports # ReadWriteMany, and empty at the start.
        - name: shm
          emptyDir: { medium: Memory, sizeLimit: 1Gi }
